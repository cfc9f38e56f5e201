//! How well a position suits the place that a rule asks for.

use super::{Maker, rules::Wanted};
use crate::prelude::*;

/// Lower is better. Fits that meet all of a rule's placings sort before those that miss some.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    pub misses: u8,
    pub taste: i32,
}

impl Wanted<'_> {
    pub(super) fn accepts(&self, fit: Fit) -> bool {
        fit.misses == 0 || !self.rule.strict
    }

    /// Whether it may go on a floor, in a parent that runs from `bottom` to `top`.
    pub(super) fn allows(&self, floor: Floor, (bottom, top): (Floor, Floor)) -> bool {
        self.placings().all(|placing| match placing {
            Placing::Bottom => floor == bottom,
            Placing::Top => floor == top,
            Placing::Upstairs => floor > bottom,
            _ => true,
        })
    }

    pub(super) fn slot(&self) -> Option<Id<TileKind>> {
        self.placings().find_map(|placing| if let Placing::Slot(tile) = placing { Some(tile) } else { None })
    }

    pub(super) fn adds_a_floor(&self) -> bool {
        self.asks(Placing::Above) || self.asks(Placing::Below)
    }

    pub(super) fn takes_the_rest(&self) -> bool {
        self.size() == Extent::Full && !self.adds_a_floor() && self.fixed_cover().is_none()
    }
}

impl Maker<'_> {
    /// The sides of the parent that a rule asks for and a block is not on: it must reach into that quarter.
    pub(super) fn missed_sides(&self, wanted: &Wanted, block: Area<Tile>, parent: Area<Tile>) -> u8 {
        let misses = wanted.placings().filter_map(|placing| self.side_of(placing)).filter(|side| {
            let (gap, length) = match side {
                Dir::North => (block.min.y - parent.min.y, parent.height - block.height),
                Dir::South => (parent.max().y - block.max().y, parent.height - block.height),
                Dir::West => (block.min.x - parent.min.x, parent.width - block.width),
                _ => (parent.max().x - block.max().x, parent.width - block.width),
            };
            4 * gap > length
        });
        misses.count() as u8
    }

    /// Whether a block lies across the way from the street, in a pattern that is mirrored about the middle.
    pub(super) fn is_in_rank(&self, block: Area<Tile>, parent: Area<Tile>) -> bool {
        let (x, y) = (block.min.x - parent.centre().x, block.min.y - parent.centre().y);
        let ((across, length), (along, depth)) = match self.setting.facing {
            Dir::East | Dir::West => ((y, block.height), (x, block.width)),
            _ => ((x, block.width), (y, block.height)),
        };
        length >= depth && across.rem_euclid(length + 1) == 1 && along.rem_euclid(depth + 1) == 0
    }

    pub(super) fn side_of(&self, placing: Placing) -> Option<Dir> {
        Some(match placing {
            Placing::North => Dir::North,
            Placing::South => Dir::South,
            Placing::East => Dir::East,
            Placing::West => Dir::West,
            Placing::Front => self.setting.facing,
            Placing::Back => self.setting.facing.opposite(),
            _ => return None,
        })
    }
}

/// The Manhattan distance between their centres, in half tiles.
pub(super) fn off_centre(block: Area<Tile>, parent: Area<Tile>) -> i32 {
    let twice = |area: Area<Tile>| (2 * area.min.x + area.width, 2 * area.min.y + area.height);
    let ((x, y), (px, py)) = (twice(block), twice(parent));
    (x - px).abs() + (y - py).abs()
}
