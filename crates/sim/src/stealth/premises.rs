//! What a guarded place has to watch over: its ways in, its vault and its corners.

use std::sync::Arc;

use burgage_chunk::PlaceId;
use burgage_content::schema::Purpose;
use burgage_detail::Interior;
use burgage_grid::{Area, Coord, Dir, Floor, Spot, Tile};
use burgage_layout::{Building, Part, Way, WayIn};

use super::lamps::is_clear;
use crate::ground::Ground;

/// No two torches of one place are nearer than this.
const TORCH_GAP: i32 = 3;

pub(super) struct Premises {
    pub(super) building: Arc<Building>,
    pub(super) interior: Arc<Interior>,
    pub(super) vault: Option<Spot>,
}

impl Premises {
    /// None for a place that is not worth guarding.
    pub(super) fn of(ground: &Ground, place: PlaceId) -> Option<Self> {
        let building =
            ground.sources().building(place).filter(|building| !building.ways_in.is_empty())?.clone();
        let interior = ground.sources().interior(place)?;
        let vault = interior.having(ground.content(), Purpose::Vault).map(|(_, node)| node.at).next();
        Some(Self { building, interior, vault })
    }

    pub(super) fn ways(&self, kind: Way) -> impl Iterator<Item = WayIn> + Clone {
        self.building.ways_in.iter().copied().filter(move |way| way.kind == kind)
    }

    /// Clockwise round the walk inside a compound's wall.
    pub(super) fn corners(&self) -> [Tile; 4] {
        let walk = self.building.footprint.area().grown(-1);
        [walk.min, Tile::new(walk.max().x, walk.min.y), walk.max(), Tile::new(walk.min.x, walk.max().y)]
    }

    /// Where torches go, the most needed first. The ivy and the windows are the last to be lit.
    pub(super) fn brackets(&self, ground: &mut Ground) -> Vec<Spot> {
        let flank = |way: WayIn, tile: Tile, tiles: i32| {
            let (dx, dy) = way.inward.turned(2).offset();
            Spot::from(tile.offset(dx * tiles, dy * tiles))
        };
        let outside = |kind| self.ways(kind).map(move |way| flank(way, way.outside(), 1));
        let inside = |kind, tiles| self.ways(kind).map(move |way| flank(way, way.inside(), tiles));
        let wanted = (inside(Way::Gate, 2).chain(outside(Way::Door).take(1)).chain(self.vault))
            .chain(inside(Way::Gate, -2))
            .chain(outside(Way::Door).skip(1))
            .chain(inside(Way::Postern, 1))
            .chain(outside(Way::Hatch))
            .chain(self.corners().map(Spot::from).into_iter().filter(|_| is_walled(&self.building)))
            .chain(outside(Way::Window))
            .chain(inside(Way::Climb, 1));
        let mut brackets: Vec<Spot> = Vec::new();
        for spot in wanted.filter_map(|spot| clear_near(ground, spot)) {
            if brackets.iter().all(|other| other.floor != spot.floor || other.steps_to(spot) >= TORCH_GAP) {
                brackets.push(spot);
            }
        }
        brackets
    }
}

/// The spot itself if it is clear, or else one beside it.
pub(super) fn clear_near(ground: &mut Ground, spot: Spot) -> Option<Spot> {
    let around = Dir::CARDINAL.into_iter().chain(Dir::CARDINAL.map(|dir| dir.turned(1)));
    let mut spots = std::iter::once(spot).chain(around.map(|dir| spot.step(dir)));
    spots.find(|&near| is_clear(ground, near) && crate::things::can_reach(ground, near, spot))
}

pub(super) fn is_walled(building: &Building) -> bool {
    building.ways_in.iter().any(|way| way.kind == Way::Gate)
}

/// Whether a stranger has no business there: anywhere within a compound's wall, or under a house's roof.
pub(super) fn encloses(building: &Building, Spot { tile, floor }: Spot) -> bool {
    let lot: Area<Tile> = building.footprint.area();
    match building.footprint.get(tile) {
        _ if floor < Floor::CELLAR => false,
        _ if is_walled(building) => lot.grown(-1).contains(tile),
        part => part.is_some_and(Part::is_inside),
    }
}
