//! A town's tiles, derived from its plan and what is built.

mod premises;
mod streets;

use crate::{
    BuildingId, DistrictId, LotId, Town,
    plan::{Closure, Croft, Thicket, WallPart},
    prelude::*,
    town::Tenure,
};

/// How far wild growth is cleared round lots and the wall.
const CLEARING: i32 = 2;
/// The tiles of footings and scaffold that run ahead of the rising wall.
const WALL_WORKS: usize = 36;
/// The number of crofts that a town starts with, and the buildings for each further one.
const CROFTS: (usize, usize) = (9, 3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Use {
    Wall,
    Door,
    Room,
    Courtyard,
    Yard,
    Garden,
    Field,
    Road,
    Alley,
    Square,
    Bridge,
    Quay,
    TownWall,
    Tower,
    Gate,
    /// Cleared ground that belongs to nobody.
    Common,
}

impl Use {
    pub fn label(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Door => "door",
            Self::Room => "room",
            Self::Courtyard => "courtyard",
            Self::Yard => "yard",
            Self::Garden => "garden",
            Self::Field => "field",
            Self::Road => "road",
            Self::Alley => "alley",
            Self::Square => "square",
            Self::Bridge => "bridge",
            Self::Quay => "quay",
            Self::TownWall => "town wall",
            Self::Tower => "tower",
            Self::Gate => "gate",
            Self::Common => "common",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TownTile {
    pub usage: Use,
    /// With `None`, the wild ground shows.
    pub ground: Option<Id<TileKind>>,
    /// Always replaces the wild object, even when `None`.
    pub object: Option<Id<TileKind>>,
    /// The building whose lot this is, yard included. A shared wall goes to the more complete one.
    pub building: Option<BuildingId>,
    pub lot: Option<LotId>,
    pub district: DistrictId,
    /// A number that tells one lot or croft from the next, so that each can have its own crop.
    pub parcel: u16,
}

/// A rectangle of tiles being filled in, from the ground up.
struct Canvas<'a> {
    town: &'a Town,
    content: &'a Content,
    tiles: Grid<Tile, Option<TownTile>>,
}

impl Town {
    pub fn tiles(&self, content: &Content, area: Area<Tile>) -> Grid<Tile, Option<TownTile>> {
        let mut canvas = Canvas { town: self, content, tiles: Grid::filled(area, None) };
        if area.overlaps(self.area()) {
            canvas.crofts();
            canvas.commons();
            canvas.streets();
            canvas.wall();
            canvas.thickets();
            let near = self.buildings().filter(|building| building.footprint.area().overlaps(area));
            near.for_each(|building| canvas.premises(building));
        }
        canvas.tiles
    }

    /// The crofts in use. As the town builds over the nearest, it takes up others further out.
    pub(crate) fn crofts(&self) -> impl Iterator<Item = &Croft> {
        let wanted = self.buildings().next().map_or(0, |_| CROFTS.0 + self.buildings().count() / CROFTS.1);
        let is_tilled = |croft: &&Croft| {
            2 * croft.lots.iter().filter(|lot| self.is_built_on(lot)).count() < croft.lots.len().max(1)
        };
        self.plan.crofts.iter().filter(is_tilled).take(wanted)
    }

    pub(crate) fn grown_thickets(&self) -> impl Iterator<Item = &Thicket> {
        self.plan.thickets.iter().filter(|thicket| match &thicket.closure {
            Closure::Wall => self.wall_progress() > 0,
            Closure::AnyOf(lots) => lots.iter().any(|lot| self.is_built_on(lot)),
            Closure::AllOf(lots) => lots.iter().all(|lot| self.is_built_on(lot)),
        })
    }

    fn is_built_on(&self, lot: &LotId) -> bool {
        matches!(self.tenures[lot.index()], Tenure::Built(_))
    }

    /// The tiles of the wall that stand or are being worked on.
    pub(crate) fn wall_begun(&self) -> usize {
        let ahead = if self.wall_progress() > 0 { WALL_WORKS } else { 0 };
        (self.wall_standing() + ahead).min(self.plan.wall.len())
    }
}

impl Canvas<'_> {
    /// Sets a tile that is part of no lot.
    fn put(&mut self, tile: Tile, usage: Use, ground: Option<Id<TileKind>>, object: Option<Id<TileKind>>) {
        if let Some(slot) = self.tiles.get_mut(tile).filter(|_| self.town.area().contains(tile)) {
            let district = slot.map_or_else(|| self.town.plan.district_at(tile), |old| old.district);
            *slot = Some(TownTile { usage, ground, object, building: None, lot: None, district, parcel: 0 });
        }
    }

    fn cover(&mut self, area: Area<Tile>, usage: Use, ground: Option<Id<TileKind>>) {
        for tile in area.intersection(self.tiles.area()).iter() {
            if !self.town.plan.water.has(tile) {
                self.put(tile, usage, ground, None);
            }
        }
    }

    fn crofts(&mut self) {
        let (town, grounds, area) = (self.town, &self.content.towns.crofts, self.tiles.area());
        for Croft { tiles, .. } in town.crofts().filter(|croft| croft.tiles.area().overlaps(area)) {
            let seed = town.plan.seed.at(tiles.area().min);
            let (ground, parcel) = (grounds.get(seed.below(grounds.len())).copied(), seed.bits() as u16);
            for tile in tiles.iter().filter(|&tile| area.contains(tile)) {
                self.put(tile, Use::Field, ground, None);
                self.tiles[tile] = self.tiles[tile].map(|field| TownTile { parcel, ..field });
            }
        }
    }

    fn commons(&mut self) {
        let town = self.town;
        for building in town.buildings() {
            let lot = &town.plan.lots[building.lot.index()];
            let clearing = if lot.zone == Zone::Country { 1 } else { CLEARING };
            self.cover(lot.area.grown(clearing), Use::Common, None);
            self.cover(lot.verge(), Use::Common, None);
        }
        for &(tile, _) in &town.plan.wall[..town.wall_begun()] {
            self.cover(Area::around(tile, CLEARING), Use::Common, None);
        }
    }

    fn wall(&mut self) {
        let (town, rules) = (self.town, &self.content.towns);
        let standing = town.wall_standing();
        for (index, &(tile, part)) in town.plan.wall[..town.wall_begun()].iter().enumerate() {
            let Some(&under) = self.tiles.get(tile) else { continue };
            let is_breached =
                town.byways.iter().flat_map(|byway| &byway.tiles).any(|way| way.steps_to(tile) <= 1);
            let road = under.and_then(|under| under.ground).or(Some(rules.highway.0));
            match part {
                _ if index >= standing => {
                    self.put(tile, Use::TownWall, Some(rules.footings), Some(rules.scaffold))
                }
                WallPart::Wall if !is_breached => self.put(tile, Use::TownWall, None, Some(rules.town_wall)),
                WallPart::Tower if !is_breached => self.put(tile, Use::Tower, None, Some(rules.tower)),
                _ => self.put(tile, Use::Gate, road, Some(rules.gate)),
            }
        }
    }

    /// Trees where a thicket is thick, and a hedge where it is only a strip.
    fn thickets(&mut self) {
        let (town, content, area) = (self.town, self.content, self.tiles.area());
        for Thicket { tiles, .. } in town.grown_thickets() {
            for &tile in tiles.iter().filter(|&&tile| area.contains(tile)) {
                let is_thick = tile.neighbours4().iter().filter(|next| tiles.contains(next)).count() >= 3;
                let plant = if is_thick { content.styles[town.style()].tree } else { content.towns.hedge };
                self.put(tile, Use::Garden, None, Some(plant));
            }
        }
    }
}
