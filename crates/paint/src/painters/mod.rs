//! Procedural drawing, for art that would be tedious to write as rows of pixels.

pub(crate) mod glow;
pub(crate) mod ground;
pub(crate) mod person;
pub(crate) mod roof;
pub(crate) mod sails;
pub(crate) mod solid;
pub(crate) mod tree;
pub(crate) mod wall;

use crate::{prelude::*, sheet::SIDE};

const HALF: f32 = SIDE as f32 / 2.0;

/// Which of the four tiles under a piece are of some kind: north-west, north-east, south-west, south-east.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quarters(pub(crate) u8);

impl Quarters {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(15);

    #[inline]
    pub(crate) fn new(holds: [bool; 4]) -> Self {
        Self(holds.iter().rev().fold(0, |bits, &holds| bits << 1 | u8::from(holds)))
    }

    /// Something for each of the sixteen cases.
    pub(crate) fn each<T>(mut make: impl FnMut(Self) -> T) -> [T; 16] {
        std::array::from_fn(|bits| make(Self(bits as u8)))
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn has(self, quarter: usize) -> bool {
        self.0 >> quarter & 1 == 1
    }

    /// How many pixels inside these quarters a pixel is. Corners are cut, or rounded as `bulge` nears 1.
    fn depth(self, x: i32, y: i32, bulge: f32) -> f32 {
        let from = |quarter| {
            let (dx, dy) = offset_from(quarter, x, y);
            (dx + dy) * (1.0 - bulge) + (dx * dx + dy * dy).sqrt() * bulge
        };
        let nearest = |wanted| (0..4).filter(|&n| self.has(n) == wanted).map(from).fold(99.0, f32::min);
        match self.0 {
            0b0011 => HALF - offset_from(0, x, y).1,
            0b1100 => HALF - offset_from(3, x, y).1,
            0b0101 => HALF - offset_from(0, x, y).0,
            0b1010 => HALF - offset_from(3, x, y).0,
            bits if bits.count_ones() < 2 => HALF - nearest(true),
            _ => nearest(false) - HALF,
        }
    }
}

/// How far a pixel is from the middle of one of the four tiles, towards the others.
fn offset_from(quarter: usize, x: i32, y: i32) -> (f32, f32) {
    let along = |position: i32, is_far| if is_far { SIDE - 1 - position } else { position } as f32 + 0.5;
    (along(x, quarter & 1 == 1), along(y, quarter & 2 == 2))
}

fn chance(seed: Seed, x: i32, y: i32) -> f32 {
    seed.at(Tile::new(x, y)).unit()
}

/// Smooth noise from -1 to 1, with features `step` apart, that repeats after `period` of them.
#[inline]
pub(crate) fn noise(seed: Seed, x: i32, y: i32, step: i32, period: i32) -> f32 {
    let (left, top) = (x.div_euclid(step), y.div_euclid(step));
    let value =
        |dx: i32, dy: i32| chance(seed, (left + dx).rem_euclid(period), (top + dy).rem_euclid(period));
    let [u, v] = [x, y].map(|position| (position.rem_euclid(step) as f32 + 0.5) / step as f32);
    let row = |dy| value(0, dy) * (1.0 - u) + value(1, dy) * u;
    2.0 * (row(0) * (1.0 - v) + row(1) * v) - 1.0
}

/// Noise that repeats from piece to piece, and differs between variants only away from their borders.
fn seamless(seed: Seed, variant: i32, x: i32, y: i32, step: i32) -> f32 {
    let inwards = |position: i32| (position.min(SIDE - 1 - position) as f32 / 4.0).clamp(0.0, 1.0);
    let own = inwards(x) * inwards(y);
    let sample = |seed| noise(seed, x, y, step, SIDE / step);
    sample(seed) * (1.0 - own) + sample(seed.with(variant as u64)) * own
}
