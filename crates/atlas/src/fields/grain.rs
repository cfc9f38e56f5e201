//! What varies within a cell: the light, where woods stand and where the ground is bare.

use std::ops::{Add, Mul};

use burgage_grid::Vec2;
use glam::{Vec4, vec4};

use super::{Fields, Relief, lanes::Points, noise::Octave};

/// The channels are the two of drift, in tiles, then openness and bareness, whose variances each sum to 1.
const OCTAVES: [Octave; 6] = [
    (210.0, vec4(0.0, 0.0, 0.45, 0.25)),
    (95.0, vec4(8.0, 8.0, 0.55, 0.38)),
    (43.0, vec4(9.0, 9.0, 0.52, 0.42)),
    (20.0, vec4(6.0, 6.0, 0.4, 0.52)),
    (9.5, vec4(3.4, 3.4, 0.23, 0.48)),
    (4.4, vec4(1.9, 1.9, 0.1, 0.34)),
];
/// How many tiles a ridge carries the biome of the heights downhill, and a gully that of the valley uphill.
const SPURS: f32 = 13.0;

/// The noise that decides land cover. It is smooth enough to sample every other tile and interpolate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    channels: Vec4,
    /// How a sun in the north-west lights the ground: from -1 in deep shade, through 0 on the flat, to 1.
    pub light: f32,
}

impl Grain {
    /// Uniform from 0 to 1, in broad clumps. There are woods where it is below the biome's wooded share.
    #[inline]
    pub fn openness(self) -> f32 {
        rank(self.channels.z)
    }

    /// Uniform from 0 to 1, in small patches. Low values are lush ground, high ones bare, and the highest crags.
    #[inline]
    pub fn bareness(self) -> f32 {
        rank(self.channels.w)
    }

    /// From 0 to 1: how broad a beach or a bank is here.
    #[inline]
    pub fn breadth(self) -> f32 {
        0.7 * self.openness() + 0.3 * self.bareness()
    }

    /// How far the borders of biomes are bent here.
    #[inline]
    pub(super) fn drift(self) -> Vec2 {
        Vec2::new(self.channels.x, self.channels.y)
    }
}

impl Add for Grain {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { channels: self.channels + other.channels, light: self.light + other.light }
    }
}

impl Mul<f32> for Grain {
    type Output = Self;

    #[inline]
    fn mul(self, share: f32) -> Self {
        Self { channels: self.channels * share, light: self.light * share }
    }
}

/// An approximation of the normal distribution's cumulative function.
#[inline]
fn rank(value: f32) -> f32 {
    let t = (value * (1.0 / 2.45)).clamp(-1.0, 1.0);
    0.5 + t * (15.0 - t * t * (10.0 - 3.0 * t * t)) / 16.0
}

impl Fields {
    /// On a plain the grain is noise. Among hills it follows the ground: ridges are bare and gullies wooded.
    #[inline]
    pub fn grain(&self, relief: &Relief, blur: f32) -> Grain {
        self.grains(&[*relief; 4], blur)[0]
    }

    /// As [`grain`](Self::grain), for four points in the time of one.
    pub fn grains(&self, reliefs: &[Relief; 4], blur: f32) -> [Grain; 4] {
        let (points, slope) =
            (Points::new(reliefs.map(|it| it.point)), Points::new(reliefs.map(|it| it.slope)));
        let noise = self.land.noise.fractals(&OCTAVES, points, blur);
        let carving = self.carve(points, slope, reliefs.map(|it| it.elevation).into(), blur);
        let holds = (3.0 * carving.ruggedness).min(Vec4::ONE);
        let uphill = slope / (slope.length() + 0.15) * Vec4::splat(SPURS);
        std::array::from_fn(|lane| {
            let hold = holds[lane];
            let shaped = vec4(uphill.x[lane], uphill.y[lane], 0.6 * hold, 0.85 * hold) * carving.crest[lane];
            let kept = Vec4::ONE - vec4(0.55, 0.55, 0.2, 0.47) * (hold * hold);
            Grain { channels: noise[lane] * kept + shaped, light: carving.light[lane] }
        })
    }
}
