//! Mountain ranges, which rise where drifting plates press against each other.

use std::{collections::BTreeMap, f32::consts::TAU};

use super::Brief;
use crate::{
    prelude::*,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, heading, point, ramp, squared},
    },
};

/// On the default map: how many cells the foothills reach from a crest, and how wide a plate is.
const RANGE_REACH: f32 = 15.0;
const PLATE_WIDTH: f32 = 66.0;

struct Plate {
    centre: Vec2,
    drift: Vec2,
}

/// A point's nearest plates, each with how much further it is than the nearest.
type Nearest = [(usize, f32); 3];

/// How strongly each cell is lifted into mountains, from 0 to 1. Ranges also push capes out to sea.
pub(super) fn raise_ranges(outline: &mut Raster, brief: &Brief) -> Raster {
    let uplift = uplift(outline, brief);
    for (height, lift) in outline.values_mut().iter_mut().zip(uplift.values()) {
        *height += lift * RANGE_REACH * brief.scale() * 0.3;
    }
    uplift
}

pub(super) fn uplift(outline: &Raster, brief: &Brief) -> Raster {
    let (seed, scale) = (brief.seed.branch("plates"), brief.scale());
    let (reach, step) = (RANGE_REACH * scale, (2.0 * scale).max(1.0));
    let plates = plates(brief, seed);
    let [east, south, passes] = ["east", "south", "passes"]
        .map(|purpose| Fractal::new(seed.branch(purpose), 4.0 * reach, reach, 0.5));
    let nearest = raster::compute(raster::coarsened(brief.cells, step), |cell| {
        let at = point(cell) * step;
        nearest(&plates, at + Vec2::new(east.at(at), south.at(at)) * reach)
    });
    let inland = |cell: Cell| raster::sample(outline, point(cell) * step);
    let mut lengths = BTreeMap::<[usize; 2], f32>::new();
    for (cell, [first, second, _]) in nearest.iter() {
        if second.1 < 2.0 * step && inland(cell) > 2.0 {
            *lengths.entry(pair(first.0, second.0)).or_default() += step / 2.0;
        }
    }
    let land = outline.values().iter().filter(|&&inland| inland > 0.0).count() as f32;
    let wanted = land * brief.kind.mountains.get() * brief.mountains * 0.62 / reach;
    let heights = hardest_pressed(lengths, &plates, wanted, 2.0 * reach);
    let rim = brief.kind.rim.get() * brief.mountains.min(1.2);
    let coarse = raster::compute(nearest.area(), |cell| {
        let ([a, b, c], gap) = (nearest[cell], passes.at(point(cell) * step));
        let lift = |(a, b): ((usize, f32), (usize, f32))| {
            let height = heights.get(&pair(a.0, b.0)).copied().unwrap_or_default();
            height * squared((1.0 - (a.1 + b.1) / (1.9 * reach * (1.0 + 0.4 * gap))).max(0.0))
        };
        let range = [(a, b), (a, c), (b, c)].map(lift).into_iter().fold(0.0, f32::max) * (0.92 + 0.2 * gap);
        range.max(rim * ramp(-0.45, 0.3, gap) * squared((1.0 - (inland(cell) / reach - 1.2).abs()).max(0.0)))
    });
    raster::compute(brief.cells, |cell| raster::sample(&coarse, point(cell) / step))
}

fn plates(brief: &Brief, seed: Seed) -> Vec<Plate> {
    let width = PLATE_WIDTH * brief.scale();
    let plate = |square: Cell| {
        let [x, y, angle, speed] = [0, 1, 2, 3].map(|draw| seed.at(square).with(draw).unit());
        Plate {
            centre: (point(square) + Vec2::new(x, y) - 0.5) * width,
            drift: heading(angle * TAU) * (0.4 + speed),
        }
    };
    raster::coarsened(brief.cells, width).iter().map(plate).collect()
}

fn nearest(plates: &[Plate], at: Vec2) -> Nearest {
    let mut best = [(0, f32::MAX); 3];
    for (index, plate) in plates.iter().enumerate() {
        let distance = plate.centre.distance_squared(at);
        if distance < best[2].1 {
            best[2] = (index, distance);
            best.sort_by(|a, b| a.1.total_cmp(&b.1));
        }
    }
    best.map(|(index, distance)| (index, distance.sqrt() - best[0].1.sqrt()))
}

fn pair(a: usize, b: usize) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

/// The height of the range on each border. Those under most pressure rise first, until `wanted` cells of crest stand.
fn hardest_pressed(
    lengths: BTreeMap<[usize; 2], f32>,
    plates: &[Plate],
    mut wanted: f32,
    shortest: f32,
) -> BTreeMap<[usize; 2], f32> {
    let pressure = |[a, b]: [usize; 2]| {
        (plates[a].drift - plates[b].drift).dot((plates[b].centre - plates[a].centre).normalize_or_zero())
    };
    let mut borders: Vec<_> = lengths.into_iter().collect();
    // A border that barely touches the land would give a lone peak.
    let rank = |&(border, length): &([usize; 2], f32)| pressure(border) + 2.0 * ramp(0.0, shortest, length);
    borders.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    let raise = |(border, length): ([usize; 2], f32)| {
        let share = ramp(0.0, 0.5, wanted / length);
        wanted -= length;
        (border, share * (0.8 + 0.2 * ramp(0.0, 1.5, pressure(border))))
    };
    borders.into_iter().map(raise).collect()
}
