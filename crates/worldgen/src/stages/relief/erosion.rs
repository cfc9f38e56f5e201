//! Lets rain cut valleys, and scoops out the basins in which lakes may lie.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use burgage_grid::Grid;

use super::SHORE_HEIGHT;
use crate::{
    stages::{Draft, landform_scale},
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

/// Streams cut their beds towards the cell below, the faster the more they carry, and silt up every hollow.
pub(crate) fn erode_land(mut draft: ResMut<Draft>) {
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
        // A valley's sides slump into it, so it is wider than its stream.
        let slumps = raster::blurred(&cuts);
        for ((height, cut), slump) in
            elevation.values_mut().iter_mut().zip(cuts.values()).zip(slumps.values())
        {
            if *height > 0.0 {
                *height = (*height - 0.4 * cut - 0.6 * slump).max(*height * 0.15).clamp(SHORE_HEIGHT, 1.0);
            }
        }
    }
}

/// Lowers the ground here and there. Water then fills the valleys in a basin, which gives a lake its arms.
pub(crate) fn scoop_basins(mut draft: ResMut<Draft>) {
    let (seed, cells) = (draft.0.seed.branch("basins"), draft.0.cells());
    let basins = Fractal::new(seed, 20.0 * landform_scale(cells).sqrt(), 4.0, 0.55).over(cells);
    for (height, &basin) in Arc::make_mut(&mut draft.0.elevation).values_mut().iter_mut().zip(basins.values())
    {
        if *height > 0.0 {
            *height = (*height - (0.8 * *height).min(0.07) * ramp(0.35, 0.8, basin)).max(SHORE_HEIGHT);
        }
    }
}
