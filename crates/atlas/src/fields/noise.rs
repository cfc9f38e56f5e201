//! Four channels of value noise, computed together.
//!
//! The fields are read for every tile and pixel, where the `noise` crate would be tens of times slower.

use burgage_grid::{Seed, Vec2};
use glam::Vec4;

use super::lanes::Points;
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
            let ((x, east), (y, south)) =
                (split(point.x * spacing.recip()), split(point.y * spacing.recip()));
            sum += blend(self.corners((x as u32, y as u32)), ease(east), ease(south)) * strength;
        }
        sum
    }

    /// As [`fractal`](Self::fractal), for four points.
    #[inline]
    pub(super) fn fractals(&self, octaves: &[Octave], mut points: Points, blur: f32) -> [Vec4; 4] {
        let mut sums = [Vec4::ZERO; 4];
        for &(spacing, strength) in octaves.iter().take_while(|(spacing, _)| *spacing > blur) {
            points = points.turned(TURN).map(|axis| axis + 1000.0);
            let (squares, within) = locate(points.map(|axis| axis * spacing.recip()));
            let (east, south) = (ease(within.x).to_array(), ease(within.y).to_array());
            for lane in 0..4 {
                sums[lane] += blend(self.corners(squares[lane]), east[lane], south[lane]) * strength;
            }
        }
        sums
    }

    /// The lattice values at the corners of a square, row by row.
    #[inline]
    pub(super) fn corners(&self, (x, y): (u32, u32)) -> [Vec4; 4] {
        let at = |x: u32, y: u32| self.0[y as usize % PERIOD * PERIOD + x as usize % PERIOD];
        let (right, below) = (x.wrapping_add(1), y.wrapping_add(1));
        [at(x, y), at(right, y), at(x, below), at(right, below)]
    }
}

/// The square of the lattice that holds each point, and where in it the point lies.
#[inline]
pub(super) fn locate(points: Points) -> ([(u32, u32); 4], Points) {
    // Adding this leaves a whole number in the low bits, which is far quicker than a cast that saturates.
    const SHIFT: f32 = (3 << 22) as f32;
    let floor = points.map(Vec4::floor);
    let [x, y] = [floor.x, floor.y].map(|axis| (axis + SHIFT).to_array().map(f32::to_bits));
    ([0, 1, 2, 3].map(|lane| (x[lane], y[lane])), Points { x: points.x - floor.x, y: points.y - floor.y })
}

#[inline]
fn blend([north_west, north_east, south_west, south_east]: [Vec4; 4], east: f32, south: f32) -> Vec4 {
    north_west.lerp(north_east, east).lerp(south_west.lerp(south_east, east), south)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_points_together_get_what_each_does_alone() {
        let (noise, octaves) = (Noise::new(Seed::default()), [(90.0, Vec4::ONE), (4.4, Vec4::splat(0.3))]);
        for seed in (0..500).map(|n| Seed::default().with(n)) {
            let far = |n| (seed.with(n).unit() - 0.5) * 200_000.0;
            let points = [0, 2, 4, 6].map(|n| Vec2::new(far(n), far(n + 1)));
            let alone = points.map(|point| noise.fractal(&octaves, point, 0.0));
            assert_eq!(noise.fractals(&octaves, Points::new(points), 0.0), alone);
        }
    }
}
