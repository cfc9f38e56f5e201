//! A town's tiles, derived from its plan and what is built.

mod harbour;
mod lines;
mod overgrowth;
mod premises;
mod streets;

use crate::{
    Building, BuildingId, DistrictId, LotId, Town,
    plan::{COUNTRY, Closure, Croft, Thicket, Ward},
    prelude::*,
    town::Tenure,
};

/// How far wild growth is cleared round lots and the wall.
const CLEARING: i32 = 2;
/// No building or street shapes a tile from further away than this.
const NEARBY: i32 = crate::lot::WIDEST_VERGE + 2;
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
    /// A canal, an aqueduct or a parapet.
    GreatWork,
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
            Self::GreatWork => "great work",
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
    pub style: Id<TownStyle>,
    /// A number that tells one lot or croft from the next, so that each can have its own crop.
    pub parcel: u16,
}

/// A rectangle of tiles being filled in, from the ground up.
struct Canvas<'a> {
    town: &'a Town,
    content: &'a Content,
    /// Those whose surveys reach it, the newest first.
    wards: Vec<&'a Ward>,
    tiles: Grid<Tile, Option<TownTile>>,
}

impl Town {
    /// Those of the town and its villages.
    pub fn tiles(&self, content: &Content, area: Area<Tile>) -> Grid<Tile, Option<TownTile>> {
        let wards = self.plan.wards_in(area.grown(NEARBY)).rev().collect();
        let mut canvas = Canvas { town: self, content, wards, tiles: Grid::filled(area, None) };
        if self.is_planned_in(area) {
            let near: Vec<_> = self.buildings_in(area.grown(NEARBY)).map(Arc::as_ref).collect();
            canvas.crofts();
            canvas.commons(&near);
            canvas.clear_lines();
            canvas.streets(&near);
            canvas.harbour();
            canvas.lines();
            canvas.standards();
            canvas.thickets();
            near.iter().filter(|it| it.footprint.area().overlaps(area)).for_each(|it| canvas.premises(it));
            canvas.overgrow();
        }
        canvas.tiles
    }

    /// Whether the town or a village may have any tile in an area.
    pub fn is_planned_in(&self, area: Area<Tile>) -> bool {
        self.plan.settlements.iter().any(|settlement| settlement.area.overlaps(area))
    }

    /// The crofts in use. As the town builds over the nearest, it takes up others further out.
    pub(crate) fn crofts(&self) -> impl Iterator<Item = &Croft> {
        let buildings = self.roll().count();
        let wanted = if buildings == 0 { 0 } else { CROFTS.0 + buildings / CROFTS.1 };
        let is_tilled = |croft: &&Croft| {
            2 * croft.lots.iter().filter(|lot| self.is_built_on(lot)).count() < croft.lots.len().max(1)
        };
        self.plan.crofts.iter().filter(is_tilled).take(wanted)
    }

    pub(crate) fn grown_thickets(&self) -> impl Iterator<Item = &Thicket> {
        self.plan.thickets.iter().filter(|thicket| match &thicket.closure {
            Closure::Line(line) => self.progress_of(*line) > 0,
            Closure::AnyOf(lots) => lots.iter().any(|lot| self.is_built_on(lot)),
            Closure::AllOf(lots) => lots.iter().all(|lot| self.is_built_on(lot)),
        })
    }

    fn is_built_on(&self, lot: &LotId) -> bool {
        matches!(self.tenures[lot.index()], Tenure::Built(_))
    }
}

impl Canvas<'_> {
    #[inline]
    fn is_wet(&self, tile: Tile) -> bool {
        self.wards.iter().any(|ward| ward.water.has(tile))
    }

    /// Sets a tile that is part of no lot.
    fn put(&mut self, tile: Tile, usage: Use, ground: Option<Id<TileKind>>, object: Option<Id<TileKind>>) {
        let Some(slot) = self.tiles.get_mut(tile) else { return };
        if slot.is_some() || self.town.is_planned_in(Area::around(tile, 0)) {
            let in_ward = || self.wards.iter().find_map(|ward| ward.district_at(tile)).unwrap_or(COUNTRY);
            let district = slot.map_or_else(in_ward, |old| old.district);
            let style = self.town.style();
            *slot = Some(TownTile {
                usage,
                ground,
                object,
                building: None,
                lot: None,
                district,
                style,
                parcel: 0,
            });
        }
    }

    fn cover(&mut self, area: Area<Tile>, usage: Use, ground: Option<Id<TileKind>>) {
        for tile in area.intersection(self.tiles.area()).iter() {
            if !self.is_wet(tile) {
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

    fn commons(&mut self, buildings: &[&Building]) {
        let town = self.town;
        for building in buildings {
            let lot = &town.plan.lots[building.lot.index()];
            let clearing = if lot.zone == Zone::Country { 1 } else { CLEARING };
            self.cover(lot.area.grown(clearing), Use::Common, None);
            self.cover(lot.verge(), Use::Common, None);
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
