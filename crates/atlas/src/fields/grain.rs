//! What varies within a cell: where biomes meet, where woods stand and where the ground is bare.

use burgage_content::{Id, schema::Biome};
use burgage_grid::Vec2;
use glam::{Vec4, vec4};

use super::{Fields, noise::Octave, spline::Between};

/// The channels are the two of drift, in tiles, then openness and bareness, whose variances each sum to 1.
const OCTAVES: [Octave; 6] = [
    (210.0, vec4(0.0, 0.0, 0.45, 0.0)),
    (95.0, vec4(7.0, 7.0, 0.55, 0.3)),
    (43.0, vec4(8.0, 8.0, 0.52, 0.3)),
    (20.0, vec4(5.0, 5.0, 0.4, 0.55)),
    (9.5, vec4(2.6, 2.6, 0.23, 0.6)),
    (4.4, vec4(1.5, 1.5, 0.1, 0.39)),
];

/// The noise that land cover is made from. It is smooth enough to sample every other tile and interpolate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain(pub Vec4);

impl Grain {
    /// Spread evenly from 0 to 1, in broad clumps. Woods that cover a share of the land stand below it.
    #[inline]
    pub fn openness(self) -> f32 {
        rank(self.0.z)
    }

    /// Spread evenly from 0 to 1, in small patches. Lush ground is low, bare ground high and crags highest.
    #[inline]
    pub fn bareness(self) -> f32 {
        rank(self.0.w)
    }
}

/// The share of a bell curve that lies below a value, closely enough.
#[inline]
fn rank(value: f32) -> f32 {
    let t = (value / 2.45).clamp(-1.0, 1.0);
    0.5 + t * (15.0 - t * t * (10.0 - 3.0 * t * t)) / 16.0
}

/// The biomes around a point, with shares that sum to 1. A biome may come more than once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BiomeMix(pub [(Id<Biome>, f32); 4]);

impl BiomeMix {
    #[inline]
    pub fn mean(&self, value: impl Fn(Id<Biome>) -> f32) -> f32 {
        self.0.iter().map(|&(biome, share)| value(biome) * share).sum()
    }

    /// The biome with the largest share.
    #[inline]
    pub fn chief(&self) -> Id<Biome> {
        let share = |of| self.mean(|biome| f32::from(biome == of));
        let larger =
            |best, &(next, _): &_| if next != best && share(next) > share(best) { next } else { best };
        self.0[1..].iter().fold(self.0[0].0, larger)
    }

    /// The biome that a draw from `0.0..1.0` falls on, so that neighbours mingle where they meet.
    #[inline]
    pub fn pick(&self, mut draw: f32) -> Id<Biome> {
        let found = self.0.iter().find(|(_, share)| {
            draw -= share;
            draw < 0.0
        });
        found.unwrap_or(&self.0[3]).0
    }
}

impl Fields {
    #[inline]
    pub fn grain(&self, point: Vec2, blur: f32) -> Grain {
        Grain(self.land.noise.fractal(&OCTAVES, point, blur))
    }

    /// The biomes at a point with this grain, which bends their borders. Before the climate stage, the first.
    #[inline]
    pub fn biomes(&self, point: Vec2, grain: Grain) -> BiomeMix {
        if self.atlas.biomes.area().is_empty() {
            return BiomeMix([(Id::default(), 0.25); 4]);
        }
        BiomeMix(Between::new(point + Vec2::new(grain.0.x, grain.0.y)).corners(&self.atlas.biomes))
    }
}
