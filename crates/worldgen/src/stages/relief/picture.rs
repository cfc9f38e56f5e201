//! Takes the land from a picture.

use burgage_atlas::Heightmap;

use super::{Brief, Terrain, coast, heights, plates};
use crate::{
    prelude::*,
    tools::raster::{self, Raster, point, squared},
};

pub(super) fn terrain(picture: &Heightmap, brief: &Brief, sea_percent: u32) -> Terrain {
    let (shades, sea_cells) =
        (stretched(picture, brief.cells), brief.cells.len() * sea_percent as usize / 100);
    if picture.own_sea.is_none() {
        return from_shades(&shades, brief, sea_cells);
    }
    let mut outline = heights::in_cells(&shades.map(|shade| shade - 0.5));
    let heights = heights::inland(&plates::uplift(&outline, brief), brief);
    if picture.own_sea != Some(sea_percent) {
        roughen(&mut outline, brief);
        coast::flood(&mut outline, sea_cells);
    }
    Terrain { outline, heights }
}

fn from_shades(shades: &Raster, brief: &Brief, sea_cells: usize) -> Terrain {
    // Where the sea's level falls within one flat shade, the coast keeps its distance from the higher ground.
    let level = coast::level(shades, sea_cells);
    let to_higher = raster::distance_to(brief.cells, |cell| shades[cell] > level + 1e-4);
    let mut ranks = raster::compute(brief.cells, |cell| match shades[cell] - level {
        above if above.abs() <= 1e-4 => -to_higher[cell] * 1e-3,
        above if above > 0.0 => above * 1e3,
        below => below * 1e3 - 10.0,
    });
    roughen(&mut ranks, brief);
    coast::settle(&mut ranks, sea_cells);
    let (plains, top) = (
        heights::inland(&Grid::filled(brief.cells, 0.0), brief),
        shades.values().iter().copied().fold(0.0, f32::max),
    );
    let heights = raster::compute(brief.cells, |cell| {
        let above = ((shades[cell] - level) / (top - level).max(0.01)).max(0.0);
        0.015 + 0.12 * plains[cell] + 0.12 * above + 0.85 * brief.mountains.sqrt() * squared(above) * above
    });
    Terrain { outline: heights::in_cells(&ranks.map(|rank| rank.clamp(-3.0, 3.0))), heights }
}

/// Breaks ties, so that any share of the cells can lie below some level.
fn roughen(raster: &mut Raster, brief: &Brief) {
    for (cell, value) in brief.cells.iter().zip(raster.values_mut()) {
        *value += brief.seed.at(cell).unit() * 1e-4;
    }
}

/// Each cell's shade from 0 to 1: the mean of the pixels that it covers.
fn stretched(picture: &Heightmap, cells: Area<Cell>) -> Raster {
    let pixels = picture.heights.map(|&height| f32::from(height) / f32::from(u16::MAX));
    let size = |area: Area<Cell>| point(area.max()) + 1.0;
    let per_cell = size(pixels.area()) / size(cells);
    let samples = Area::new(Cell::default(), per_cell.x.ceil() as i32, per_cell.y.ceil() as i32);
    raster::compute(cells, |cell| {
        let shade = |sample| {
            raster::sample(&pixels, (point(cell) + (point(sample) + 0.5) / size(samples)) * per_cell - 0.5)
        };
        samples.iter().map(shade).sum::<f32>() / samples.len() as f32
    })
}
