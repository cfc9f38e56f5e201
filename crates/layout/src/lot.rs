//! The ground that one building may take, and its own axes.

use crate::{DistrictId, prelude::*};

/// The widest verge between any part of a lot's front and the street.
pub(crate) const WIDEST_VERGE: i32 = 6;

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
