//! Decides which cells are land. The sea gets its share, surrounds the map, and is one connected body.

use super::{Brief, ranges::disc};
use crate::{
    prelude::*,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, point},
        regions::bodies,
        spread::{Spread, along},
    },
};

/// Enclosed water with this share of the map is a sea, and gets a strait. Anything smaller becomes land.
const INLAND_SEA_SHARE: f32 = 0.012;
const STRAIT_HALF_WIDTH: f32 = 1.8;
/// An island of fewer cells than this becomes sea.
const LEAST_ISLET: usize = 3;

/// Shifts the outline so that `count` cells lie below 0.
pub(super) fn flood(outline: &mut Raster, count: usize) {
    let level = level(outline, count);
    outline.values_mut().iter_mut().for_each(|height| *height -= level);
}

/// The level at which the sea covers this many cells. Those on the map's edge are sea however high they lie.
pub(super) fn level(outline: &Raster, count: usize) -> f32 {
    let inside = outline.area().grown(-1);
    let mut heights: Vec<f32> = inside.iter().map(|cell| outline[cell]).collect();
    let count = count.saturating_sub(outline.area().len() - inside.len()).min(heights.len() - 1);
    *heights.select_nth_unstable_by(count, f32::total_cmp).1
}

/// Whether each cell is land. A pool that is turned into land stays below 0 in the outline.
pub(super) fn settle(outline: &mut Raster, brief: &Brief) -> Grid<Cell, bool> {
    flood(outline, brief.sea_cells());
    let cells = brief.cells;
    let (seas, pools): (Vec<_>, Vec<_>) = enclosed_waters(&dry_cells(outline, 0.0))
        .partition(|water| water.len() as f32 >= cells.len() as f32 * INLAND_SEA_SHARE);
    let silted: usize = pools.iter().map(Vec::len).sum();
    if !seas.is_empty() {
        cut_straits(outline, &seas, brief);
    }
    flood(outline, best_count(outline, brief.sea_cells(), silted));
    tidied(dry_cells(outline, 0.0))
}

/// How many cells to flood so that `wanted` stay sea after small pools become land. It is found by bisection.
fn best_count(outline: &Raster, wanted: usize, silted: usize) -> usize {
    let hundredth = outline.area().len() / 100;
    let (mut count, mut step) = (wanted + silted, silted);
    let mut best = (usize::MAX, count);
    while best.0 > hundredth && step > hundredth / 2 {
        let is_land = tidied(dry_cells(outline, level(outline, count)));
        let sea = is_land.values().iter().filter(|&&is_land| !is_land).count();
        best = best.min((sea.abs_diff(wanted), count));
        count = if sea > wanted { count.saturating_sub(step) } else { count + step };
        step /= 2;
    }
    best.1
}

fn dry_cells(outline: &Raster, level: f32) -> Grid<Cell, bool> {
    let inside = outline.area().grown(-1);
    raster::compute(outline.area(), |cell| outline[cell] >= level && inside.contains(cell))
}

fn tidied(mut is_land: Grid<Cell, bool>) -> Grid<Cell, bool> {
    part_corners(&mut is_land);
    enclosed_waters(&is_land).flatten().for_each(|cell| is_land[cell] = true);
    let islets =
        bodies(is_land.area(), |cell| is_land[cell]).into_iter().filter(|land| land.len() < LEAST_ISLET);
    islets.flatten().for_each(|cell| is_land[cell] = false);
    is_land
}

/// Every body of water but the first, which holds the map's corner and so is the ocean.
fn enclosed_waters(is_land: &Grid<Cell, bool>) -> impl Iterator<Item = Vec<Cell>> + use<> {
    bodies(is_land.area(), |cell| !is_land[cell]).into_iter().skip(1)
}

/// Joins each sea to the ocean across the lowest, narrowest and softest land.
fn cut_straits(outline: &mut Raster, seas: &[Vec<Cell>], brief: &Brief) {
    let cells = outline.area();
    let hardness = Fractal::new(brief.seed.branch("straits"), 16.0, 8.0, 0.9).over(cells);
    let dig = |cell: Cell, dir: Dir| {
        let height = outline[cell.step(dir)];
        let rock = (20.0 + height.min(30.0) * 4.0) * (0.3 + 3.0 * raster::ramp(-0.4, 0.5, hardness[cell]));
        Some(along(dir, if height < 0.0 { 1 } else { rock as u32 }))
    };
    let from_ocean = Spread::new(cells, &[cells.min], dig);
    let ways = seas.iter().flat_map(|sea| from_ocean.way_back(sea[0]));
    let cuts: Vec<Cell> = ways.filter(|&cell| outline[cell] > -STRAIT_HALF_WIDTH).collect();
    let before = outline.clone();
    for cut in cuts {
        for (cell, distance) in disc(cells, point(cut), 9.0) {
            // The banks keep some of their old unevenness, or the strait would look like a canal.
            let lowered = before[cell] - (before[cut] + STRAIT_HALF_WIDTH) * raster::ramp(9.0, 0.0, distance);
            let channel = if distance < STRAIT_HALF_WIDTH { -3.0 } else { lowered };
            outline[cell] = outline[cell].min(lowered).min(channel);
        }
    }
}

/// Floods land that touches other land only at a corner, so that connectivity is never ambiguous.
fn part_corners(is_land: &mut Grid<Cell, bool>) {
    let check = |is_land: &mut Grid<Cell, bool>, corner: Cell| {
        let [a, b, c, d] = [corner, corner.offset(1, 0), corner.offset(0, 1), corner.offset(1, 1)];
        let crossed = is_land[a] != is_land[b] && is_land[a] == is_land[d] && is_land[b] == is_land[c];
        crossed.then(|| if is_land[a] { a } else { b }).inspect(|&cell| is_land[cell] = false)
    };
    let mut flooded: Vec<Cell> =
        is_land.area().grown(-1).iter().filter_map(|cell| check(is_land, cell)).collect();
    while let Some(cell) = flooded.pop() {
        flooded
            .extend(Area::new(cell.offset(-1, -1), 2, 2).iter().filter_map(|corner| check(is_land, corner)));
    }
}
