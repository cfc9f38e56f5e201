//! A town's tiles, derived from its plan and what is built.

mod premises;

use burgage_content::{
    Content, Id,
    schema::{TileKind, Zone},
};
use burgage_grid::{Area, Coord, Grid, Tile};

use crate::{
    BuildingId, DistrictId, Lot, LotId, StreetKind, Town,
    plan::{Thicket, WallPart},
    town::Tenure,
};

/// How far wild growth is cleared round lots and the wall.
const CLEARING: i32 = 2;
/// The tiles of footings and scaffold that run ahead of the rising wall.
const WALL_WORKS: usize = 36;
/// The share of empty lots on open streets that neighbours till or graze.
const CROFTS: f32 = 0.6;
/// The share of a thicket that is trees.
const THICKET_TREES: f32 = 0.15;

/// What a tile is for.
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
    /// With none, the wild ground shows.
    pub ground: Option<Id<TileKind>>,
    /// No wild object survives on a town tile.
    pub object: Option<Id<TileKind>>,
    /// The building whose lot this is, yard included. A shared wall goes to the one that is further on.
    pub building: Option<BuildingId>,
    pub lot: Option<LotId>,
    pub district: DistrictId,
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
            canvas.commons();
            canvas.streets();
            canvas.wall();
            canvas.thickets();
            let near = self.buildings().filter(|building| building.footprint.area().overlaps(area));
            near.for_each(|building| canvas.premises(building));
        }
        canvas.tiles
    }

    /// Empty lots on open streets that are tilled or grazed until they are wanted.
    pub(crate) fn crofts(&self) -> impl Iterator<Item = (LotId, &Lot)> {
        self.free_lots().filter(|(_, lot)| {
            matches!(lot.zone, Zone::Street | Zone::Homes)
                && self.works[usize::from(lot.stretch)].opened.is_some()
                && self.plan.seed.at(lot.area.min).unit() < CROFTS
        })
    }

    pub(crate) fn grown_thickets(&self) -> impl Iterator<Item = &Thicket> {
        self.plan.thickets.iter().filter(|thicket| match thicket.lots.as_slice() {
            [] => self.wall_progress() > 0,
            lots => lots.iter().any(|lot| matches!(self.tenures[lot.index()], Tenure::Built(_))),
        })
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
            *slot = Some(TownTile { usage, ground, object, building: None, lot: None, district });
        }
    }

    fn cover(&mut self, area: Area<Tile>, usage: Use, ground: Option<Id<TileKind>>) {
        for tile in area.intersection(self.tiles.area()).iter() {
            if !self.town.plan.water.has(tile) {
                self.put(tile, usage, ground, None);
            }
        }
    }

    fn commons(&mut self) {
        let (town, crofts) = (self.town, &self.content.towns.crofts);
        for building in town.buildings() {
            self.cover(building.footprint.area().grown(CLEARING), Use::Common, None);
        }
        for &(tile, _) in &town.plan.wall[..town.wall_begun()] {
            self.cover(Area::around(tile, CLEARING), Use::Common, None);
        }
        for (id, lot) in town.crofts() {
            let ground = crofts.get(town.plan.seed.at(lot.area.max()).below(crofts.len())).copied();
            for tile in lot.area.grown(-1).intersection(self.tiles.area()).iter() {
                let (lot, district) = (Some(id), lot.district);
                self.tiles[tile] = Some(TownTile {
                    usage: Use::Garden,
                    ground,
                    object: None,
                    building: None,
                    lot,
                    district,
                });
            }
        }
    }

    fn streets(&mut self) {
        let (town, area) = (self.town, self.tiles.area());
        for byway in &town.byways {
            for &tile in byway.tiles.iter().filter(|&&tile| area.grown(1).contains(tile)) {
                self.cover(Area::new(tile, 2, 2), Use::Road, Some(self.content.towns.highway.0));
                self.pave(tile, StreetKind::Highway, false);
            }
        }
        for building in town.buildings() {
            let lot = &town.plan.lots[building.lot.index()];
            let index = usize::from(lot.stretch);
            let (usage, ground) =
                self.surface(town.plan.stretches[index].kind, town.works[index].paved.is_some());
            match lot.zone {
                Zone::Country => self.cover(lot.verge(), Use::Common, None),
                _ => self.cover(lot.verge(), usage, Some(ground)),
            }
        }
        // Greater streets go on top, so that they run unbroken through crossings.
        let mut near: Vec<_> =
            town.open_stretches().filter(|(_, stretch, _)| stretch.bounds().overlaps(area)).collect();
        near.sort_by_key(|(_, stretch, works)| (works.paved.is_some(), std::cmp::Reverse(stretch.kind)));
        for (_, stretch, works) in near {
            stretch.for_each_tile(
                |tile| town.plan.water.has(tile),
                |tile| self.pave(tile, stretch.kind, works.paved.is_some()),
            );
        }
    }

    fn pave(&mut self, tile: Tile, kind: StreetKind, is_paved: bool) {
        let (usage, ground) = match kind {
            StreetKind::Pier | StreetKind::Quay if self.town.plan.water.has(tile) => {
                (Use::Quay, self.content.towns.bridge)
            }
            _ if self.town.plan.water.has(tile) => (Use::Bridge, self.content.towns.bridge),
            _ => self.surface(kind, is_paved),
        };
        self.put(tile, usage, Some(ground), None);
    }

    fn surface(&self, kind: StreetKind, is_paved: bool) -> (Use, Id<TileKind>) {
        let rules = &self.content.towns;
        let (usage, (unpaved, paved)) = match kind {
            StreetKind::Square => (Use::Square, rules.square),
            StreetKind::Quay | StreetKind::Pier => (Use::Quay, (rules.street.0, rules.quay)),
            StreetKind::Highway => (Use::Road, rules.highway),
            StreetKind::Street => (Use::Road, rules.street),
            StreetKind::Alley | StreetKind::Lane => (Use::Alley, rules.alley),
        };
        (usage, if is_paved { paved } else { unpaved })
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

    fn thickets(&mut self) {
        let (town, content) = (self.town, self.content);
        for &tile in town.grown_thickets().flat_map(|thicket| &thicket.tiles) {
            let is_tree = town.plan.seed.at(tile).unit() < THICKET_TREES;
            let plant = if is_tree { content.styles[town.style()].tree } else { content.towns.hedge };
            self.put(tile, Use::Garden, None, Some(plant));
        }
    }
}
