//! Procedural trees and bushes.

use std::f32::consts::TAU;

use super::{chance, noise};
use crate::{
    pixels::{Pixel, Sample, at_share},
    prelude::*,
    source::{
        Drawing,
        schema::{Habit, Tree},
    },
};

/// Towards the light.
const SUN: Vec2 = Vec2::new(-0.55, -0.83);

/// Each ramp runs from dark to light, and is not empty.
pub(crate) struct Ramps {
    pub(crate) leaves: Vec<Pixel>,
    pub(crate) bark: Vec<Pixel>,
    pub(crate) dots: Vec<Pixel>,
}

struct Grower<'a> {
    image: RgbaImage,
    ramps: &'a Ramps,
    seed: Seed,
    /// Half the width and height of the crown, which is also where its middle is.
    radii: Vec2,
}

pub(crate) fn grow(tree: &Tree, ramps: &Ramps) -> Drawing {
    let (width, height, trunk) = (tree.crown.0.get(), tree.crown.1.get(), tree.trunk.get());
    let (image, radii) =
        (RgbaImage::new(width as u32, (height + trunk) as u32), Vec2::new(width as f32, height as f32) / 2.0);
    let mut grower = Grower { image, ramps, seed: Seed::from_text(&tree.id), radii };
    if trunk > 0 {
        grower.trunk(height, trunk);
    }
    match tree.habit {
        Habit::Round => grower.clumps(1.0),
        Habit::Weeping => grower.clumps(1.9),
        Habit::Conifer => grower.tiers(),
        Habit::Bare => grower.branch(Vec2::new(radii.x, 2.0 * radii.y), 0.0, radii.y * 0.74, 0, grower.seed),
    }
    grower.dots();
    let (drawing, reach) = (Drawing::from(grower.image), radii.x * 0.85);
    let drawing = match tree.habit {
        Habit::Bare => drawing.shadowed(reach * 0.5, 3.0),
        _ => drawing.outlined().shadowed(reach, (reach * 0.4).max(2.5)),
    };
    drawing.shifted(tree.shift)
}

impl Grower<'_> {
    fn trunk(&mut self, crown: i32, length: i32) {
        let (middle, half) = (self.radii.x as i32, (self.radii.x / 8.0).round().max(1.0) as i32);
        for y in crown * 3 / 4..crown + length {
            let half = half + i32::from(y >= crown + length - 2);
            for x in -half..half {
                let roundness = 0.55 - 0.45 * (x as f32 + 0.5) / half as f32;
                let light =
                    if y <= crown { 0.1 } else { roundness - 0.3 * chance(self.seed, x, y / 2).powi(3) };
                self.image.dab(middle + x, y, at_share(&self.ramps.bark, light));
            }
        }
    }

    /// Overlapping balls of leaves, each lit as itself and as part of the whole.
    fn clumps(&mut self, droop: f32) {
        let size = (self.radii.min_element() * 0.42).clamp(3.2, 6.5);
        let (shape, ring) =
            (Vec2::new(size, size * 0.85 * droop), (self.radii.element_sum() / size * 1.9) as u64);
        let room = (self.radii - shape).max(Vec2::ZERO);
        let mut centres = vec![self.radii - room * 0.1];
        for (count, reach) in [(ring, 1.0), (ring * 3 / 5, 0.52)] {
            centres.extend((0..count).map(|n| {
                let draw = self.seed.with(count).with(n);
                let angle = (n as f32 + 0.6 * draw.unit()) / count as f32 * TAU;
                let out = Vec2::new(libm::cosf(angle), libm::sinf(angle));
                self.radii + out * room * (reach - 0.16 * draw.with(0).unit())
            }));
        }
        // Lower clumps go first, so that those above overhang them and show their shaded undersides.
        centres.sort_by_key(|centre| -(centre.y + 0.8 * centre.distance(self.radii)) as i32);
        let (width, height) = self.image.size();
        for centre in centres {
            for (x, y) in (0..width * height).map(|n| (n % width, n / width)) {
                let point = Vec2::new(x as f32 + 0.5, y as f32 + 0.5);
                let (local, whole) = ((point - centre) / shape, (point - self.radii) / self.radii);
                if local.length_squared() > 1.5 {
                    continue;
                }
                let leaf = noise(self.seed, x, (y as f32 / droop / droop) as i32, 2, 64);
                if local.length() < 1.0 + 0.2 * leaf {
                    let light = 0.5 + 0.3 * whole.dot(SUN) + 0.26 * local.dot(SUN) + 0.17 * leaf;
                    self.image.dab(x, y, at_share(&self.ramps.leaves, light));
                }
            }
        }
    }

    /// Skirts of boughs, each overhanging the one below.
    fn tiers(&mut self) {
        let (width, height) = (2 * self.radii.x as i32, 2.0 * self.radii.y);
        let count = (height / 7.5) as i32;
        for tier in (1..=count).rev() {
            let share = tier as f32 / count as f32;
            let (hem, reach) = (height * (0.08 + 0.92 * share) - 1.0, self.radii.x * (0.18 + 0.82 * share));
            let apex = (hem - 1.75 * height / count as f32).max(0.0);
            for x in 0..width {
                let across = (x as f32 + 0.5 - self.radii.x) / reach;
                let bough = chance(self.seed.with(tier as u64), x / 2, 0);
                let (top, bottom) =
                    (apex + (hem - apex - 2.5) * across.abs(), hem - 2.5 * across * across - 2.0 * bough);
                for y in (top as i32..=bottom as i32 + 2).filter(|_| across.abs() <= 1.0) {
                    let below = y - bottom as i32;
                    if below <= 0 {
                        let light = 0.56 - 0.36 * across + 0.2 * (bough - 0.5) + 0.045 * (below + 2) as f32;
                        self.image.dab(x, y, at_share(&self.ramps.leaves, light));
                    } else if self.image.at(x, y)[3] > 0 {
                        self.image.dab(x, y, self.ramps.leaves[0]);
                    }
                }
            }
        }
    }

    fn branch(&mut self, from: Vec2, angle: f32, length: f32, order: u64, seed: Seed) {
        let heading = Vec2::new(libm::sinf(angle) * self.radii.x / self.radii.y, -libm::cosf(angle));
        let thickness = 3 - order.min(2) as i32;
        for step in 0..=length as i32 {
            let point = from + heading * step as f32;
            for n in 0..thickness {
                let ramp = if order > 3 { &self.ramps.leaves } else { &self.ramps.bark };
                let colour = at_share(ramp, 0.55 - 0.25 * n as f32);
                self.image.dab(point.x as i32 + n - thickness / 2, point.y as i32, colour);
            }
        }
        for n in (0..3).filter(|_| order < 4) {
            let turn = (n as f32 - 1.0) * 0.75 + 0.4 * (seed.with(n).unit() - 0.5);
            let fork =
                from + heading * length * if n == 1 { 1.0 } else { 0.45 + 0.4 * seed.with(n + 3).unit() };
            self.branch(fork, angle * 0.8 + turn, length * 0.7, order + 1, seed.with(n));
        }
    }

    fn dots(&mut self) {
        let (Some(&dark), Some(&light)) = (self.ramps.dots.first(), self.ramps.dots.last()) else { return };
        let (columns, rows) = (2 * self.radii.x as i32 / 5, 2 * self.radii.y as i32 / 5);
        for (column, row) in (0..columns * rows).map(|n| (n % columns, n / columns)) {
            let draw = |n| chance(self.seed.with(n), column, row);
            let (x, y) = (column * 5 + (draw(0) * 4.0) as i32, row * 5 + (draw(1) * 4.0) as i32);
            if draw(2) < 0.7 && self.image.at(x, y)[3] > 0 && self.image.at(x + 1, y + 1)[3] > 0 {
                for (dx, dy, colour) in [(0, 0, light), (1, 0, dark), (0, 1, dark), (1, 1, dark)] {
                    self.image.dab(x + dx, y + dy, colour);
                }
            }
        }
    }
}
