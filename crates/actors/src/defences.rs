//! What a guarded place has to watch over: its ways in, its vault and its corners.

use std::sync::Arc;

use burgage_content::schema::Purpose;
use burgage_detail::Interior;
use burgage_grid::Floor;
use burgage_layout::{Part, Way, WayIn};

use crate::{
    prelude::*,
    tile_map::{TileMap, can_reach, is_clear},
};

/// No two torches of one place are nearer than this.
const TORCH_GAP: i32 = 3;

pub struct Defences {
    pub building: Arc<Building>,
    pub interior: Arc<Interior>,
    pub vault: Option<Spot>,
}

impl Defences {
    /// None for a place that is not worth guarding.
    pub fn of(tiles: &TileMap, place: PlaceId) -> Option<Self> {
        let building =
            tiles.sources().building(place).filter(|building| !building.ways_in.is_empty())?.clone();
        let interior = tiles.sources().interior(place)?;
        let vault = interior.having(tiles.content(), Purpose::Vault).map(|(_, node)| node.at).next();
        Some(Self { building, interior, vault })
    }

    pub fn ways(&self, kind: Way) -> impl Iterator<Item = WayIn> + Clone {
        self.building.ways_in.iter().copied().filter(move |way| way.kind == kind)
    }

    /// Clockwise round the walk inside a compound's wall.
    pub fn corners(&self) -> [Tile; 4] {
        let walk = self.building.footprint.area().grown(-1);
        let is_inside =
            |tile: &Tile| matches!(self.building.footprint.get(*tile), Some(Part::Yard | Part::Feature));
        let nearest = |to: Tile| {
            walk.iter().filter(is_inside).min_by_key(|it| it.x.abs_diff(to.x) + it.y.abs_diff(to.y))
        };
        [walk.min, Tile::new(walk.max().x, walk.min.y), walk.max(), Tile::new(walk.min.x, walk.max().y)]
            .map(|corner| nearest(corner).unwrap_or(corner))
    }

    /// Where an alarm bell would hang: in the open, beside the front door.
    pub fn bell(&self, tiles: &TileMap) -> Option<Spot> {
        let door = self.ways(Way::Door).next()?;
        let (dx, dy) = door.inward.turned(2).offset();
        [-3, 3, -2, 2]
            .into_iter()
            .map(|aside| Spot::from(door.outside().offset(dx * aside, dy * aside)))
            .find(|&at| {
                is_clear(tiles, at)
                    && self.building.footprint.get(at.tile).is_none_or(|part| !part.is_inside())
            })
    }

    /// Where torches go, the most needed first. The ivy and the windows are the last to be lit.
    pub(crate) fn brackets(&self, tiles: &TileMap) -> Vec<Spot> {
        let flank = |way: WayIn, tile: Tile, aside: i32| {
            let (dx, dy) = way.inward.turned(2).offset();
            Spot::from(tile.offset(dx * aside, dy * aside))
        };
        let outside = |kind| self.ways(kind).map(move |way| flank(way, way.outside(), 1));
        let inside = |kind, aside| self.ways(kind).map(move |way| flank(way, way.inside(), aside));
        let wanted = (inside(Way::Gate, 2).chain(outside(Way::Door).take(1)).chain(self.vault))
            .chain(inside(Way::Gate, -2))
            .chain(outside(Way::Door).skip(1))
            .chain(inside(Way::Postern, 1))
            .chain(outside(Way::Hatch))
            .chain(self.corners().map(Spot::from).into_iter().filter(|_| is_walled(&self.building)))
            .chain(outside(Way::Window))
            .chain(inside(Way::Climb, 1));
        let mut brackets: Vec<Spot> = Vec::new();
        for spot in wanted.filter_map(|spot| clear_near(tiles, spot)) {
            if brackets.iter().all(|other| other.floor != spot.floor || other.steps_to(spot) >= TORCH_GAP) {
                brackets.push(spot);
            }
        }
        brackets
    }
}

/// The spot itself if it is clear, or else one beside it.
pub fn clear_near(tiles: &TileMap, spot: Spot) -> Option<Spot> {
    let around = Dir::CARDINAL.into_iter().chain(Dir::CARDINAL.map(|dir| dir.turned(1)));
    let mut spots = std::iter::once(spot).chain(around.map(|dir| spot.step(dir)));
    spots.find(|&near| is_clear(tiles, near) && can_reach(tiles, near, spot))
}

pub fn is_walled(building: &Building) -> bool {
    building.ways_in.iter().any(|way| way.kind == Way::Gate)
}

/// Whether a stranger has no business there: anywhere within a compound's wall, or under a house's roof.
pub fn encloses(building: &Building, Spot { tile, floor }: Spot) -> bool {
    let lot: Area<Tile> = building.footprint.area();
    match building.footprint.get(tile) {
        _ if floor < Floor::CELLAR => false,
        Some(Part::Common | Part::Fence) => false,
        _ if is_walled(building) => lot.grown(-1).contains(tile),
        part => part.is_some_and(Part::is_inside),
    }
}
