//! Coherent noise at several scales at once.

use std::f32::consts::TAU;

use super::perlin::Perlin;
use super::raster::{self, Raster, point};
use crate::prelude::*;

/// Long waves are sampled once in this many cells, and interpolated.
const COARSE_STEP: i32 = 4;
const SHORTEST_COARSE_WAVE: f32 = 4.0 * COARSE_STEP as f32;

/// Its values mostly lie between -1 and 1, with a standard deviation near 0.4.
pub(crate) struct Fractal(Vec<Octave>);

struct Octave {
    perlin: Perlin,
    wavelength: f32,
    amplitude: f32,
    /// Each octave is turned and shifted, so that Perlin's lattice never shows.
    turn: Vec2,
    shift: Vec2,
}

impl Octave {
    #[inline]
    fn at(&self, at: Vec2) -> f32 {
        let at = self.turn.rotate(at) + self.shift;
        self.perlin.at(at.x.into(), at.y.into()) as f32
    }
}

impl Fractal {
    /// Wavelengths, in cells, halve from `longest` until they pass `shortest`. Amplitudes fall by `gain`.
    pub(crate) fn new(seed: Seed, longest: f32, shortest: f32, gain: f32) -> Self {
        let mut octaves = Vec::new();
        let (mut wavelength, mut amplitude) = (longest, 1.0);
        while octaves.is_empty() || wavelength >= shortest {
            let seed = seed.with(octaves.len() as u64);
            octaves.push(Octave {
                perlin: Perlin::new(seed.bits() as u32),
                wavelength,
                amplitude,
                turn: raster::heading(seed.with(0).unit() * TAU) / wavelength,
                shift: Vec2::new(seed.with(1).unit(), seed.with(2).unit()) * 64.0,
            });
            (wavelength, amplitude) = (wavelength / 2.0, amplitude * gain);
        }
        let total = octaves.iter().map(|octave| octave.amplitude * octave.amplitude).sum::<f32>().sqrt();
        octaves.iter_mut().for_each(|octave| octave.amplitude /= total);
        Self(octaves)
    }

    pub(crate) fn at(&self, at: Vec2) -> f32 {
        sum(&self.0, at)
    }

    /// Sharp crests near 1, with troughs near 0 between them.
    pub(crate) fn ridged(&self, at: Vec2) -> f32 {
        let (mut height, mut most) = (0.0, 0.0);
        for octave in &self.0 {
            let crest = 1.0 - octave.at(at).abs();
            height += octave.amplitude * crest * crest;
            most += octave.amplitude;
        }
        height / most
    }

    /// The area starts at the origin.
    pub(crate) fn over(&self, area: Area<Cell>) -> Raster {
        let (long, short) =
            self.0.split_at(self.0.partition_point(|octave| octave.wavelength >= SHORTEST_COARSE_WAVE));
        let coarse = raster::compute(raster::coarsened(area, COARSE_STEP as f32), |cell| {
            sum(long, point(cell) * COARSE_STEP as f32)
        });
        // Widening first leaves one blend a cell.
        let between = |from: f32, to: f32, at: i32| {
            from + (to - from) * ((at % COARSE_STEP) as f32 / COARSE_STEP as f32)
        };
        let widened = raster::compute(Area::new(area.min, area.width, coarse.area().height), |cell| {
            let west = Cell::new(cell.x / COARSE_STEP, cell.y);
            between(coarse[west], coarse[west.offset(1, 0)], cell.x)
        });
        raster::compute(area, |cell| {
            let north = Cell::new(cell.x, cell.y / COARSE_STEP);
            between(widened[north], widened[north.offset(0, 1)], cell.y) + sum(short, point(cell))
        })
    }
}

#[inline]
fn sum(octaves: &[Octave], at: Vec2) -> f32 {
    octaves.iter().map(|octave| octave.amplitude * octave.at(at)).sum()
}
