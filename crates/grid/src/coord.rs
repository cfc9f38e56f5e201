//! A coordinate type for each scale. x grows east and y south.

use std::{fmt::Debug, hash::Hash};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Dir;

/// Tiles along each side of a cell.
pub const CHUNK_SIZE: i32 = 32;

pub trait Coord: Copy + Ord + Hash + Debug {
    fn new(x: i32, y: i32) -> Self;
    fn xy(self) -> (i32, i32);

    #[inline]
    fn offset(self, dx: i32, dy: i32) -> Self {
        let (x, y) = self.xy();
        Self::new(x + dx, y + dy)
    }

    #[inline]
    fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.offset();
        self.offset(dx, dy)
    }

    /// The position so many steps away in a straight line.
    #[inline]
    fn ahead(self, dir: Dir, steps: i32) -> Self {
        let (dx, dy) = dir.offset();
        self.offset(dx * steps, dy * steps)
    }

    /// This position, and then every one beyond it in a straight line.
    #[inline]
    fn ray(self, dir: Dir) -> impl Iterator<Item = Self> + Clone {
        (0..).map(move |steps| self.ahead(dir, steps))
    }

    /// This position, paired with each cardinal direction.
    #[inline]
    fn facings(self) -> [(Self, Dir); 4] {
        Dir::CARDINAL.map(|dir| (self, dir))
    }

    #[inline]
    fn neighbours4(self) -> [Self; 4] {
        Dir::CARDINAL.map(|dir| self.step(dir))
    }

    #[inline]
    fn neighbours8(self) -> [Self; 8] {
        Dir::ALL.map(|dir| self.step(dir))
    }

    /// The fewest eight-way steps between two positions.
    #[inline]
    fn steps_to(self, other: Self) -> i32 {
        let ((x, y), (ox, oy)) = (self.xy(), other.xy());
        (x - ox).abs().max((y - oy).abs())
    }

    #[inline]
    fn distance(self, other: Self) -> f32 {
        let ((x, y), (ox, oy)) = (self.xy(), other.xy());
        Vec2::new((x - ox) as f32, (y - oy) as f32).length()
    }
}

macro_rules! coord {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(from = "[i32; 2]", into = "[i32; 2]")]
        pub struct $name {
            pub x: i32,
            pub y: i32,
        }

        impl $name {
            pub const fn new(x: i32, y: i32) -> Self {
                Self { x, y }
            }
        }

        impl Coord for $name {
            #[inline]
            fn new(x: i32, y: i32) -> Self {
                Self { x, y }
            }

            #[inline]
            fn xy(self) -> (i32, i32) {
                (self.x, self.y)
            }
        }

        impl From<[i32; 2]> for $name {
            fn from([x, y]: [i32; 2]) -> Self {
                Self { x, y }
            }
        }

        impl From<$name> for [i32; 2] {
            fn from(position: $name) -> Self {
                [position.x, position.y]
            }
        }
    };
}

coord! {
    /// A square of the world map, which is one chunk of tiles.
    Cell
}
coord! {
    /// A square of the one continuous tile grid.
    Tile
}
coord! {
    /// A tile counted from the north-west corner of its chunk.
    Local
}

impl Cell {
    #[inline]
    pub fn containing(point: Vec2) -> Self {
        Tile::containing(point).cell()
    }

    #[inline]
    pub fn tile(self, local: Local) -> Tile {
        Tile::new(self.x * CHUNK_SIZE + local.x, self.y * CHUNK_SIZE + local.y)
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        (Vec2::new(self.x as f32, self.y as f32) + 0.5) * CHUNK_SIZE as f32
    }
}

impl Tile {
    #[inline]
    pub fn containing(point: Vec2) -> Self {
        Self::new(point.x.floor() as i32, point.y.floor() as i32)
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(CHUNK_SIZE), self.y.div_euclid(CHUNK_SIZE))
    }

    #[inline]
    pub fn local(self) -> Local {
        Local::new(self.x.rem_euclid(CHUNK_SIZE), self.y.rem_euclid(CHUNK_SIZE))
    }

    /// The north-west corner.
    #[inline]
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }

    #[inline]
    pub fn centre(self) -> Vec2 {
        self.corner() + 0.5
    }
}
