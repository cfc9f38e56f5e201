//! Draws the displayed world at three levels of detail, and owns the camera.
//!
//! Nothing here holds game state: everything is derived from [`ChunkSources`](burgage_worldgen::ChunkSources).

mod atlas;
mod backdrop;
mod budget;
mod camera;
mod country;
mod interiors;
mod lens;
mod levels;
mod patch;
mod street;
mod tilemaps;

pub(crate) use backdrop::Backdrop;
pub(crate) use interiors::{OpenChunks, ShownFloor};
pub(crate) use lens::Lens;
pub(crate) use levels::{Appearance, depth};
pub(crate) use patch::texture;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        burgage_worldgen::ChunkPlugin,
        budget::plugin,
        camera::plugin,
        levels::plugin,
        patch::plugin,
        backdrop::plugin,
        atlas::plugin,
        country::plugin,
        interiors::plugin,
        street::plugin,
    ));
}

/// Converts a world point to Bevy's space, where y grows upwards. One unit is one tile.
pub(crate) fn place(point: Vec2, depth: f32) -> Transform {
    Transform::from_xyz(point.x, -point.y, depth)
}
