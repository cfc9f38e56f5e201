//! A tile on one floor.

use serde::{Deserialize, Serialize};

use crate::{Coord, Dir, Tile};

/// Upper storeys are above 0, cellars are -1, and dungeons lie deeper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Floor(pub i8);

impl Floor {
    pub fn name(self) -> String {
        match self.0 {
            0 => "Ground floor".to_owned(),
            -1 => "Cellar".to_owned(),
            1 => "Upper floor".to_owned(),
            z @ 2.. => format!("Upper floor {z}"),
            z => format!("Depth {}", -1 - z),
        }
    }

    pub const GROUND: Self = Self(0);
    pub const CELLAR: Self = Self(-1);

    pub fn up(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub fn down(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i32, i32, i8)", into = "(i32, i32, i8)")]
pub struct Spot {
    pub tile: Tile,
    pub floor: Floor,
}

impl Spot {
    #[inline]
    pub fn step(self, dir: Dir) -> Self {
        self.tile.step(dir).on(self.floor)
    }

    pub fn up(self) -> Self {
        self.tile.on(self.floor.up())
    }

    pub fn down(self) -> Self {
        self.tile.on(self.floor.down())
    }

    /// The fewest steps between two spots, ignoring walls and assuming stairs everywhere.
    pub fn steps_to(self, other: Self) -> i32 {
        self.tile.steps_to(other.tile) + i32::from(self.floor.0.abs_diff(other.floor.0))
    }

    /// Whether two spots are the same, or touch on one floor.
    pub fn is_beside(self, other: Self) -> bool {
        // A script may name a spot so far away that `steps_to` would overflow.
        let (a, b) = (self.tile, other.tile);
        self.floor == other.floor && a.x.abs_diff(b.x) <= 1 && a.y.abs_diff(b.y) <= 1
    }

    /// The way from here to another spot, seen from above.
    pub fn towards(self, other: Self) -> Option<Dir> {
        Dir::towards(other.tile.x - self.tile.x, other.tile.y - self.tile.y)
    }
}

impl Tile {
    #[inline]
    pub const fn on(self, floor: Floor) -> Spot {
        Spot { tile: self, floor }
    }
}

impl From<Tile> for Spot {
    #[inline]
    fn from(tile: Tile) -> Self {
        tile.on(Floor::GROUND)
    }
}

impl From<(i32, i32, i8)> for Spot {
    fn from((x, y, z): (i32, i32, i8)) -> Self {
        Tile::new(x, y).on(Floor(z))
    }
}

impl From<Spot> for (i32, i32, i8) {
    fn from(Spot { tile, floor }: Spot) -> Self {
        (tile.x, tile.y, floor.0)
    }
}
