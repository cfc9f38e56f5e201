//! The names from other crates that much of this one uses.

pub(crate) use burgage_atlas::{Atlas, Fields, Relief, Water};
pub(crate) use burgage_content::{Content, IdMap, schema::Biome};
pub(crate) use burgage_grid::{Area, CHUNK_SIZE, Cell, Coord, Grid, Seed, Tile, Vec2};
pub(crate) use burgage_layout::Town;
pub(crate) use glam::Vec4;
pub(crate) use image::RgbaImage;
