//! Mountain ranges and island chains: long arcs of raised ground.

use std::f32::consts::{PI, TAU};

use burgage_grid::Stream;
use rand::RngExt;

use super::Brief;
use crate::{
    prelude::*,
    tools::raster::{Raster, heading, nearest_cell, point, ramp, squared},
};

/// How many cells the foothills reach from a crest, on the default map.
const RANGE_REACH: f32 = 15.0;

/// How strongly each cell is lifted into mountains, from 0 to 1. Ranges also push capes out to sea.
pub(super) fn raise_ranges(outline: &mut Raster, brief: &Brief) -> Raster {
    let mut random = brief.seed.branch("ranges").stream();
    let mut uplift = Grid::filled(brief.cells, 0.0);
    let reach = RANGE_REACH * brief.scale();
    let mut wanted = brief.land_cells() * brief.kind.mountains.get() * 0.6 / reach;
    while wanted > 0.0 {
        let length = (reach * random.random_range(4.5..9.0)).min(wanted.max(reach * 3.0));
        let step = reach / 8.0;
        // Of several random arcs, prefers one that stays on land and away from other ranges.
        let worth = |at: &Vec2| {
            let cell = nearest_cell(*at);
            ramp(-4.0, 4.0, *outline.clamped(cell)) - 2.5 * ramp(0.0, 0.25, *uplift.clamped(cell))
        };
        let arcs = (0..40).map(|_| arc(brief, &mut random, length, step));
        let crest = best(arcs, |arc| arc.iter().map(worth).sum());
        raise_crest(&mut uplift, &crest, reach, &mut random);
        wanted -= length;
    }
    for (cell, lift) in uplift.iter() {
        outline[cell] += lift * reach * 0.3 * ramp(0.0, reach, brief.inset(point(cell)));
    }
    uplift
}

fn raise_crest(uplift: &mut Raster, crest: &[Vec2], reach: f32, random: &mut Stream) {
    let height = random.random_range(0.75..1.0);
    let [passes, breadth] = [(); 2].map(|()| random.random_range(0.0..TAU));
    for (index, &at) in crest.iter().enumerate() {
        let taper = libm::sinf(PI * (index as f32 + 0.5) / crest.len() as f32).sqrt();
        let height = height * taper * (0.88 + 0.12 * libm::sinf(index as f32 * 0.41 + passes));
        let reach = reach * (0.4 + 0.6 * taper) * (1.0 + 0.2 * libm::sinf(index as f32 * 0.17 + breadth));
        for (cell, distance) in disc(uplift.area(), at, reach) {
            uplift[cell] = uplift[cell].max(height * squared(1.0 - distance / reach));
        }
    }
}

/// Strings islands along arcs of open sea, the largest near the middle of each.
pub(super) fn raise_island_chains(outline: &mut Raster, uplift: &mut Raster, brief: &Brief) {
    let mut random = brief.seed.branch("island chains").stream();
    let count = brief.count("chains", brief.kind.island_chains) * (brief.land_cells() / 6000.0).min(1.0);
    let (sea_floor, size) = (outline.clone(), brief.scale().sqrt() * (0.4 + brief.sea_share).min(1.0));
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

/// The cells of the map within a radius, and how far each is.
pub(super) fn disc(map: Area<Cell>, centre: Vec2, radius: f32) -> impl Iterator<Item = (Cell, f32)> {
    let square = Area::around(nearest_cell(centre), radius as i32 + 1).intersection(map);
    square.iter().map(move |cell| (cell, centre.distance(point(cell)))).filter(move |near| near.1 < radius)
}
