//! Chooses which hollows become lakes. The rest are filled in as flood plains.

use burgage_content::Share;

use crate::{
    prelude::*,
    stages::landform_scale,
    tools::{
        raster::{Raster, squared},
        regions::bodies,
    },
};

/// A hollow shallower than this is not a lake.
const LEAST_DEPTH: f32 = 0.002;
const LEAST_CELLS: usize = 4;
/// On the default map.
const MOST_CELLS: f32 = 170.0;

/// The surface with its lakes, given the level at which each hollow spills.
pub(super) fn flood_hollows(
    atlas: &Atlas,
    levels: &Raster,
    share: Share,
    dug: &[Cell],
) -> Grid<Cell, Surface> {
    let depth = |cell: Cell| levels[cell] - atlas.elevation[cell];
    // A lake never lies right beside lower water, not even across a corner.
    let holds_water = |cell: Cell| {
        depth(cell) > LEAST_DEPTH
            && cell.neighbours8().iter().all(|&side| *levels.clamped(side) >= levels[cell])
    };
    let wetness = |hollow: &[Cell]| -> f32 {
        hollow.iter().map(|&cell| depth(cell) * atlas.climate[cell].rainfall).sum()
    };
    let mut hollows: Vec<_> =
        bodies(atlas.cells(), holds_water).into_iter().map(|hollow| (wetness(&hollow), hollow)).collect();
    hollows.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut surface = (*atlas.surface).clone();
    let land = surface.values().iter().filter(|&&surface| surface == Surface::Land).count();
    let mut allowance = (land as f32 * share.get()) as usize;
    let most = (MOST_CELLS * squared(landform_scale(atlas.cells()))) as usize;
    for (_, mut hollow) in hollows {
        hollow.sort_by(|&a, &b| depth(b).total_cmp(&depth(a)));
        hollow.truncate(most.min(allowance / 3));
        if hollow.len() >= LEAST_CELLS {
            allowance -= hollow.len();
            hollow.into_iter().for_each(|cell| surface[cell] = Surface::Lake);
        }
    }
    dug.iter().filter(|&&cell| holds_water(cell)).for_each(|&cell| surface[cell] = Surface::Lake);
    tidy(&mut surface);
    surface
}

/// Removes stray puddles, and islands in lakes, which no road or ship could reach.
fn tidy(surface: &mut Grid<Cell, Surface>) {
    let lakes = bodies(surface.area(), |cell| surface[cell] == Surface::Lake);
    let puddles = lakes.into_iter().filter(|lake| lake.len() < LEAST_CELLS);
    puddles.flatten().for_each(|cell| surface[cell] = Surface::Land);
    let mut cut_off = bodies(surface.area(), |cell| surface[cell] != Surface::Lake);
    let largest = cut_off.iter().map(Vec::len).max();
    cut_off
        .retain(|body| Some(body.len()) != largest && body.iter().all(|&cell| surface[cell] != Surface::Sea));
    cut_off.into_iter().flatten().for_each(|cell| surface[cell] = Surface::Lake);
}
