//! Decides which cells are land. The sea takes its share, runs all round the map, and is all one body.

use burgage_grid::{Area, Cell, Coord, Dir, Grid};

use super::{Brief, ranges::disc};
use crate::tools::{
    raster::{self, Raster, point},
    regions::bodies,
    spread::{Spread, along},
};

/// Enclosed water with this share of the map is a sea, and gets a strait. Anything less silts up.
const INLAND_SEA_SHARE: f32 = 0.012;
const STRAIT_HALF_WIDTH: f32 = 1.8;
/// Land of fewer cells than this is washed away.
const LEAST_ISLET: usize = 3;

/// Shifts the outline so that the sea's share of it lies below 0.
pub(super) fn flood(outline: &mut Raster, brief: &Brief) {
    flood_cells(outline, (brief.cells.len() as f32 * brief.sea_share) as usize);
}

fn flood_cells(outline: &mut Raster, count: usize) {
    let mut heights = outline.values().to_vec();
    let count = count.min(heights.len() - 1);
    let level = *heights.select_nth_unstable_by(count, f32::total_cmp).1;
    outline.values_mut().iter_mut().for_each(|height| *height -= level);
}

/// Whether each cell is land. A pool that silts up stays below 0 in the outline.
pub(super) fn settle(outline: &mut Raster, brief: &Brief) -> Grid<Cell, bool> {
    flood(outline, brief);
    let cells = brief.cells;
    let (seas, pools): (Vec<_>, Vec<_>) = enclosed_waters(&dry_cells(outline))
        .partition(|water| water.len() as f32 >= cells.len() as f32 * INLAND_SEA_SHARE);
    let silted: usize = pools.iter().map(Vec::len).sum();
    if !seas.is_empty() {
        cut_straits(outline, &seas);
    }
    flood_cells(outline, (cells.len() as f32 * brief.sea_share) as usize + silted);

    let mut is_land = dry_cells(outline);
    part_corners(&mut is_land);
    enclosed_waters(&is_land).flatten().for_each(|cell| is_land[cell] = true);
    let islets = bodies(cells, |cell| is_land[cell]).into_iter().filter(|land| land.len() < LEAST_ISLET);
    islets.flatten().for_each(|cell| is_land[cell] = false);
    is_land
}

fn dry_cells(outline: &Raster) -> Grid<Cell, bool> {
    let inside = outline.area().grown(-1);
    raster::compute(outline.area(), |cell| outline[cell] >= 0.0 && inside.contains(cell))
}

/// Every body of water but the first, which holds the map's corner and so is the ocean.
fn enclosed_waters(is_land: &Grid<Cell, bool>) -> impl Iterator<Item = Vec<Cell>> + use<> {
    bodies(is_land.area(), |cell| !is_land[cell]).into_iter().skip(1)
}

/// Joins each sea to the ocean across the lowest and narrowest land.
fn cut_straits(outline: &mut Raster, seas: &[Vec<Cell>]) {
    let cells = outline.area();
    let dig = |cell: Cell, dir: Dir| {
        let height = outline[cell.step(dir)];
        Some(along(dir, if height < 0.0 { 1 } else { 20 + (height * 6.0) as u32 }))
    };
    let from_ocean = Spread::new(cells, &[cells.min], dig);
    let ways = seas.iter().flat_map(|sea| from_ocean.way_back(sea[0]));
    let cuts: Vec<Cell> = ways.filter(|&cell| outline[cell] > -STRAIT_HALF_WIDTH).collect();
    let before = outline.clone();
    for cut in cuts {
        for (cell, distance) in disc(cells, point(cut), 9.0) {
            // The banks keep some of their old unevenness, or the strait would look like a canal.
            let lowered = before[cell] - (before[cut] + STRAIT_HALF_WIDTH) * raster::ramp(9.0, 0.0, distance);
            let channel = if distance < STRAIT_HALF_WIDTH { -1.0 } else { lowered };
            outline[cell] = outline[cell].min(lowered).min(channel);
        }
    }
}

/// Floods land that touches other land only at a corner, so that nobody need ask whether the two are joined.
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
