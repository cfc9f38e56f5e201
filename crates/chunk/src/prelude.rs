//! The names from other crates that most of this one uses.

pub(crate) use std::sync::Arc;

pub(crate) use burgage_atlas::{CityId, Fields};
pub(crate) use burgage_content::{
    Content, Id,
    schema::{Biome, Cover, Landmark, Terrain, TileKind},
};
pub(crate) use burgage_grid::{Area, Cell, Coord, Floor, Grid, Seed, Tile, Vec2};
pub(crate) use burgage_layout::Building;
