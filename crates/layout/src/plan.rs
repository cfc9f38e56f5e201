//! What is decided when a town is founded: where its streets, lots and wall will go.

use burgage_content::schema::{DistrictKind, Planner};

use crate::{DistrictId, LotId, mask::Mask, prelude::*, stretch::Stretch};

/// The widest verge between any part of a lot's front and the street.
pub(crate) const WIDEST_VERGE: i32 = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub seed: Seed,
    pub centre: Tile,
    pub style: Id<TownStyle>,
    pub water: Mask,
    /// Open ground between streets and lots, which is paved along with the street.
    pub aprons: Mask,
    pub districts: Vec<District>,
    pub district_map: Grid<Patch, DistrictId>,
    /// From the centre outwards, so each comes after its parent. The first is the central square.
    pub stretches: Vec<Stretch>,
    pub lots: Vec<Lot>,
    /// In the order of building.
    pub wall: Vec<(Tile, WallPart)>,
    pub wall_length: u32,
    pub thickets: Vec<Thicket>,
    /// In the order in which the town starts to farm them.
    pub crofts: Vec<Croft>,
    /// Places on the squares for trees, stalls and the like.
    pub ornaments: Vec<Tile>,
}

impl Plan {
    pub(crate) fn district_at(&self, tile: Tile) -> DistrictId {
        *self.district_map.clamped(Patch::of(tile))
    }
}

/// The unit in which districts are mapped: a square an eighth of a cell across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Patch(i32, i32);

impl Patch {
    const SIZE: i32 = 4;

    #[inline]
    pub(crate) fn of(tile: Tile) -> Self {
        Self(tile.x.div_euclid(Self::SIZE), tile.y.div_euclid(Self::SIZE))
    }

    pub(crate) fn covering(area: Area<Tile>) -> Area<Self> {
        Area::spanning(Self::of(area.min), Self::of(area.max()))
    }

    pub(crate) fn middle(self) -> Tile {
        Tile::new(self.0 * Self::SIZE + Self::SIZE / 2, self.1 * Self::SIZE + Self::SIZE / 2)
    }
}

impl Coord for Patch {
    #[inline]
    fn new(x: i32, y: i32) -> Self {
        Self(x, y)
    }

    #[inline]
    fn xy(self) -> (i32, i32) {
        (self.0, self.1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct District {
    pub kind: Id<DistrictKind>,
    pub planner: Planner,
    /// Where its label goes.
    pub heart: Tile,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lot {
    /// Lots in a row share their edges.
    pub area: Area<Tile>,
    /// The side that the street is on.
    pub facing: Dir,
    pub zone: Zone,
    pub district: DistrictId,
    /// Whether open ground runs all round it.
    pub stands_alone: bool,
    /// The rows of verge between its front and the street.
    pub(crate) setback: u8,
    pub(crate) stretch: u16,
    /// Other stretches that open with it: a pier, or a square in front of it.
    pub(crate) extras: Vec<u16>,
    /// Roughly the walk from the centre. Towns fill their nearest lots first.
    pub(crate) remoteness: u16,
}

impl Lot {
    pub(crate) fn frame(&self) -> Frame {
        Frame::of(self.area, self.facing)
    }

    /// The ground between its front and the street.
    pub(crate) fn verge(&self) -> Area<Tile> {
        let (frame, rows) = (self.frame(), i32::from(self.setback).max(1));
        frame.area(0, -rows, frame.frontage, rows)
    }
}

/// A lot's own axes: along its front, and back from the street.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub origin: Tile,
    pub facing: Dir,
    pub frontage: i32,
    pub depth: i32,
}

impl Frame {
    pub(crate) fn of(area: Area<Tile>, facing: Dir) -> Self {
        let (min, max) = (area.min, area.max());
        let (origin, frontage, depth) = match facing {
            Dir::East => (Tile::new(max.x, min.y), area.height, area.width),
            Dir::South => (max, area.width, area.height),
            Dir::West => (Tile::new(min.x, max.y), area.height, area.width),
            _ => (min, area.width, area.height),
        };
        Self { origin, facing, frontage, depth }
    }

    #[inline]
    pub(crate) fn tile(self, along: i32, back: i32) -> Tile {
        let (dx, dy) = self.facing.offset();
        self.origin.offset(-dy * along - dx * back, dx * along - dy * back)
    }

    #[inline]
    pub(crate) fn area(self, along: i32, back: i32, frontage: i32, depth: i32) -> Area<Tile> {
        Area::spanning(self.tile(along, back), self.tile(along + frontage - 1, back + depth - 1))
    }

    #[inline]
    pub(crate) fn whole(self) -> Area<Tile> {
        self.area(0, 0, self.frontage, self.depth)
    }
}

/// Where two parts meet on one tile, the later wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum WallPart {
    Wall,
    Tower,
    Gate,
}

/// Ground that neighbouring buildings would cut off, and which is then filled with trees or hedge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thicket {
    pub tiles: Vec<Tile>,
    pub closure: Closure,
}

/// When a thicket is cut off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Closure {
    Wall,
    /// As soon as any of these lots is built on.
    AnyOf(Vec<LotId>),
    /// Once all of these lots are built on.
    AllOf(Vec<LotId>),
}

impl Closure {
    pub(crate) fn lots(&self) -> &[LotId] {
        match self {
            Self::Wall => &[],
            Self::AnyOf(lots) | Self::AllOf(lots) => lots,
        }
    }
}

/// A small field or pasture. It is given up when half of the lots on it are built on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Croft {
    pub tiles: Mask,
    pub lots: Vec<LotId>,
}
