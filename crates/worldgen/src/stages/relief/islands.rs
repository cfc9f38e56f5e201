//! Chains of small islands.

use std::f32::consts::{PI, TAU};

use burgage_grid::Stream;
use rand::RngExt;

use super::Brief;
use crate::{
    prelude::*,
    tools::raster::{Raster, disc, heading, nearest_cell, ramp, squared},
};

/// Strings islands along arcs of open sea, the largest near the middle of each.
pub(super) fn raise_chains(outline: &mut Raster, uplift: &mut Raster, brief: &Brief) {
    let mut random = brief.seed.branch("island chains").stream();
    let count = brief.count("chains", brief.kind.island_chains) * (brief.land_cells() / 6000.0).min(1.0);
    let (sea_floor, size) = (outline.clone(), brief.scale().sqrt() * (0.4 + brief.usual_sea).min(1.0));
    for _ in 0..count.round() as usize {
        let length = brief.scale() * random.random_range(40.0..85.0);
        let worth = |at: &Vec2| {
            let depth = -outline.clamped(nearest_cell(*at));
            ramp(2.0, 8.0, depth) * ramp(4.0, 14.0, brief.inset(*at)) - 0.5 * ramp(16.0, 40.0, depth)
        };
        let arcs = (0..16).map(|_| arc(brief, &mut random, length, 1.0));
        let chain = best(arcs, |arc| arc.iter().map(worth).sum());
        let mut place = 0;
        while let Some(&at) = chain.get(place) {
            let swell = libm::sinf(PI * place as f32 / chain.len() as f32);
            let radius = 1.2 + size * (0.6 + 4.2 * swell) * squared(random.random());
            let at = at + heading(random.random_range(0.0..TAU)) * 1.5;
            if brief.inset(at) > radius + 5.0 && *sea_floor.clamped(nearest_cell(at)) < -radius - 1.0 {
                raise_island(outline, uplift, at, radius, &mut random);
            }
            place += (radius * random.random_range(1.2..2.4) + 2.0) as usize;
        }
    }
}

/// An island is a few overlapping hills, with a shallow bank round them.
fn raise_island(outline: &mut Raster, uplift: &mut Raster, at: Vec2, radius: f32, random: &mut Stream) {
    let lie = heading(random.random_range(0.0..TAU));
    for _ in 0..5 {
        let offset = Vec2::new(random.random_range(-1.1..1.1), random.random_range(-0.55..0.55));
        let (at, radius) = (at + lie.rotate(offset) * radius, radius * random.random_range(0.4..0.8));
        for (cell, distance) in disc(outline.area(), at, radius + 12.0) {
            outline[cell] =
                outline[cell].max(radius - distance - squared(squared(distance / (radius + 6.0))));
            uplift[cell] = uplift[cell].max(0.3 * (1.0 - distance / radius));
        }
    }
}

/// Evenly spaced points along a bent and slightly wavering line, anywhere on the map.
fn arc(brief: &Brief, random: &mut Stream, length: f32, step: f32) -> Vec<Vec2> {
    let count = (length / step) as usize + 1;
    let mut at = Vec2::new(random.random(), random.random()) * brief.extent();
    let [start, phase] = [(); 2].map(|()| random.random_range(0.0..TAU));
    let (bend, waves) = (random.random_range(-1.6..1.6), random.random_range(6.0..14.0));
    let advance = |index: usize| {
        let t = index as f32 / count as f32;
        at += heading(start + bend * t + 0.4 * libm::sinf(waves * t + phase)) * step;
        at
    };
    (0..count).map(advance).collect()
}

fn best(arcs: impl Iterator<Item = Vec<Vec2>>, worth: impl Fn(&[Vec2]) -> f32) -> Vec<Vec2> {
    arcs.map(|arc| (worth(&arc), arc)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}
