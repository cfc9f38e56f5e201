//! Lets rain cut valleys, and scoops out the basins in which lakes may lie.

use super::SHORE_HEIGHT;
use crate::{
    prelude::*,
    stages::{AtlasDraft, DugLakes, landform_scale},
    tools::{
        drainage::Drainage,
        fractal::Fractal,
        raster::{self, ramp},
    },
};

const ROUNDS: u64 = 2;
/// How fast a stream cuts down, by the square root of the cells that it drains.
const STREAM_POWER: f32 = 0.13;
/// The least fall of a stream that drains one cell. A larger one needs less, so valleys branch like trees.
const LEAST_FALL: f32 = 0.009;

/// Each cell erodes towards the one that it drains into, faster with more flow. Hollows are filled.
pub(crate) fn erode_land(mut draft: ResMut<AtlasDraft>) {
    let seed = draft.0.seed.branch("erosion");
    let elevation = Arc::make_mut(&mut draft.0.elevation);
    for round in 0..ROUNDS {
        let drainage = Drainage::of(elevation, seed.with(round));
        let catchments = drainage.gather(Grid::filled(elevation.area(), 1.0));
        let mut cuts = Grid::filled(elevation.area(), 0.0);
        let (heights, depths) = (elevation.values(), cuts.values_mut());
        for (cell, below) in drainage.upstream() {
            let (stream, base) =
                (catchments.values()[cell].sqrt(), (heights[below] - depths[below]).max(0.0));
            let fall = (heights[cell] - base) / (1.0 + STREAM_POWER * stream);
            depths[cell] = heights[cell] - base - fall.max(LEAST_FALL / stream);
        }
        // Blurs the cuts, so that a valley is wider than its stream.
        let slumps = raster::blurred(&cuts);
        let losses = cuts.values().iter().zip(slumps.values());
        for (height, (cut, slump)) in elevation.values_mut().iter_mut().zip(losses) {
            if *height > 0.0 {
                *height = (*height - 0.4 * cut - 0.6 * slump).max(*height * 0.15).clamp(SHORE_HEIGHT, 1.0);
            }
        }
    }
}

/// Lowers random basins. Water later fills the valleys in them, which gives lakes branching shapes.
pub(crate) fn scoop_basins(mut draft: ResMut<AtlasDraft>, dug: Res<DugLakes>) {
    let (seed, cells) = (draft.0.seed.branch("basins"), draft.0.cells());
    let basins = Fractal::new(seed, 20.0 * landform_scale(cells).sqrt(), 4.0, 0.55).over(cells);
    for (height, &basin) in Arc::make_mut(&mut draft.0.elevation).values_mut().iter_mut().zip(basins.values())
    {
        if *height > 0.0 {
            *height = (*height - (0.8 * *height).min(0.07) * ramp(0.35, 0.8, basin)).max(SHORE_HEIGHT);
        }
    }
    dug.0.iter().for_each(|&cell| Arc::make_mut(&mut draft.0.elevation)[cell] = SHORE_HEIGHT);
}
