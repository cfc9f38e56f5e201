//! The names from other crates that most of this one uses.

pub(crate) use std::sync::Arc;

pub(crate) use burgage_content::{
    Content, Id,
    schema::{BuildingKind, TileKind, TownStyle, Zone},
};
pub(crate) use burgage_grid::{Area, Coord, Dir, Grid, Seed, Stream, Tile, Vec2, flood};
pub(crate) use rand::{RngExt, seq::IndexedRandom};
pub(crate) use serde::{Deserialize, Serialize};
