//! Decides which cells are land. The sea gets its share, and a small enclosed water becomes a hollow.

use crate::{
    prelude::*,
    tools::{
        raster::{self, Raster},
        regions::bodies,
    },
};

/// Enclosed water with this share of the map is a sea.
const INLAND_SEA_SHARE: f32 = 0.012;
/// So is water of this many cells that runs off the map.
const LEAST_INLET: usize = 12;
/// An island of fewer cells than this becomes sea.
const LEAST_ISLET: usize = 3;

/// Shifts the outline so that `count` cells lie below 0.
pub(super) fn flood(outline: &mut Raster, count: usize) {
    let level = level(outline, count);
    outline.values_mut().iter_mut().for_each(|height| *height -= level);
}

/// The level below which this many cells lie.
pub(super) fn level(outline: &Raster, count: usize) -> f32 {
    let mut heights = outline.values().to_vec();
    let count = count.min(heights.len() - 1);
    *heights.select_nth_unstable_by(count, f32::total_cmp).1
}

/// Shifts the outline so that about `wanted` cells stay sea once small pools have become land.
pub(super) fn settle(outline: &mut Raster, wanted: usize) {
    let hundredth = outline.area().len() / 100;
    let (mut count, mut step) = (wanted, None);
    let mut best = (usize::MAX, count);
    while best.0 > hundredth && step.is_none_or(|step| step > hundredth / 2) {
        let sea = land_above(outline, level(outline, count)).positions_of(false).count();
        best = best.min((sea.abs_diff(wanted), count));
        let by = *step.insert(step.map_or(best.0, |step| step / 2));
        count = if sea > wanted { count.saturating_sub(by) } else { count + by };
    }
    flood(outline, best.1);
}

/// Whether each cell is land. A pool that is turned into land stays below 0 in the outline.
pub(super) fn land(outline: &Raster) -> Grid<Cell, bool> {
    land_above(outline, 0.0)
}

fn land_above(outline: &Raster, level: f32) -> Grid<Cell, bool> {
    let cells = outline.area();
    let mut is_land = raster::compute(cells, |cell| outline[cell] >= level);
    part_corners(&mut is_land);
    let waters = bodies(cells, |cell| !is_land[cell]);
    let largest = waters.iter().map(Vec::len).max().unwrap_or_default();
    let is_sea = |water: &Vec<Cell>| {
        water.len() >= largest.min((cells.len() as f32 * INLAND_SEA_SHARE) as usize)
            || water.len() >= LEAST_INLET && water.iter().any(|&cell| !cells.grown(-1).contains(cell))
    };
    waters.iter().filter(|water| !is_sea(water)).flatten().for_each(|&cell| is_land[cell] = true);
    let islets = bodies(cells, |cell| is_land[cell]).into_iter().filter(|land| land.len() < LEAST_ISLET);
    islets.flatten().for_each(|cell| is_land[cell] = false);
    is_land
}

/// Floods land that touches other land only at a corner, so that connectivity is never ambiguous.
fn part_corners(is_land: &mut Grid<Cell, bool>) {
    let corners = is_land.area();
    let corners = Area::new(corners.min, corners.width - 1, corners.height - 1);
    let check = |is_land: &mut Grid<Cell, bool>, corner: Cell| {
        let [a, b, c, d] = [corner, corner.offset(1, 0), corner.offset(0, 1), corner.offset(1, 1)];
        let crossed = is_land[a] != is_land[b] && is_land[a] == is_land[d] && is_land[b] == is_land[c];
        crossed.then(|| if is_land[a] { a } else { b }).inspect(|&cell| is_land[cell] = false)
    };
    let mut flooded: Vec<Cell> = corners.iter().filter_map(|corner| check(is_land, corner)).collect();
    while let Some(cell) = flooded.pop() {
        let near = Area::new(cell.offset(-1, -1), 2, 2).intersection(corners);
        flooded.extend(near.iter().filter_map(|corner| check(is_land, corner)));
    }
}
