//! Draws whatever world is on show, at three levels of detail, through one camera.
//!
//! Nothing here owns game state: every sprite and tile mirrors [`ChunkSources`](burgage_worldgen::ChunkSources).

mod atlas;
mod backdrop;
mod budget;
mod camera;
mod country;
mod lens;
mod levels;
mod mirror;
mod patch;
mod storey;
mod street;

pub(crate) use backdrop::Backdrop;
use bevy::prelude::*;
pub(crate) use lens::Lens;
pub(crate) use levels::{Appearance, depth};
pub(crate) use patch::texture;
pub(crate) use storey::{OpenChunks, Storey};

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
        storey::plugin,
        street::plugin,
    ));
}

/// Where a point of the world goes in Bevy's space, whose y grows upwards. One unit is one tile.
pub(crate) fn place(point: Vec2, depth: f32) -> Transform {
    Transform::from_xyz(point.x, -point.y, depth)
}
