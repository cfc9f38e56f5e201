//! The coarse grid that districts are mapped on.

use crate::prelude::*;

/// The unit in which districts are mapped: a square an eighth of a cell across.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Patch(i32, i32);

impl Patch {
    pub(crate) const SIZE: i32 = 4;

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
