//! Four channels of value noise, computed together.
//!
//! The fields are read for every tile and pixel, where the `noise` crate would be tens of times slower.

use burgage_grid::{Seed, Vec2};
use glam::Vec4;

use super::spline::{ease, split};

/// The lattice repeats after this many points. No two octaves repeat together.
const PERIOD: usize = 64;
/// Each octave is turned from the last by this, so that no direction stands out.
pub(super) const TURN: Vec2 = Vec2::new(0.819_152, 0.573_576);

#[derive(Debug)]
pub(super) struct Noise(Box<[Vec4; PERIOD * PERIOD]>);

/// One layer of a fractal: the spacing of its lattice in tiles, and each channel's standard deviation.
pub(super) type Octave = (f32, Vec4);

impl Noise {
    pub(super) fn new(seed: Seed) -> Self {
        // Lattice values lie within this of zero, which gives the interpolated noise a standard deviation of 1.
        const REACH: f32 = 2.33;
        let channel = |point: usize, n: u64| (seed.with(point as u64).with(n).unit() * 2.0 - 1.0) * REACH;
        Self(Box::new(std::array::from_fn(|point| Vec4::from([0, 1, 2, 3].map(|n| channel(point, n))))))
    }

    /// The sum of octaves, given coarsest first.
    #[inline]
    pub(super) fn fractal(&self, octaves: &[Octave], mut point: Vec2, blur: f32) -> Vec4 {
        let mut sum = Vec4::ZERO;
        for &(spacing, strength) in octaves.iter().take_while(|(spacing, _)| *spacing > blur) {
            point = TURN.rotate(point) + 1000.0;
            let ([north_west, north_east, south_west, south_east], within) =
                self.corners(point * spacing.recip());
            let (east, south) = (ease(within.x), ease(within.y));
            let (upper, lower) = (north_west.lerp(north_east, east), south_west.lerp(south_east, east));
            sum += upper.lerp(lower, south) * strength;
        }
        sum
    }

    /// The lattice values around a point, row by row, and where it lies between them.
    #[inline]
    pub(super) fn corners(&self, point: Vec2) -> ([Vec4; 4], Vec2) {
        let ((x, east), (y, south)) = (split(point.x), split(point.y));
        let at = |x: i32, y: i32| self.0[y as usize % PERIOD * PERIOD + x as usize % PERIOD];
        let (right, below) = (x.wrapping_add(1), y.wrapping_add(1));
        ([at(x, y), at(right, y), at(x, below), at(right, below)], Vec2::new(east, south))
    }
}
