//! The names from other crates that much of this one uses.

pub(crate) use burgage_chunk::{Chunk, Sources};
pub(crate) use burgage_content::{
    Colour, Content, Files, Id, IdMap, Origin, Problem, Problems, Share, no_such,
    schema::{BuildingKind, Detail, Good, Nature, Purpose, Season, Terrain, TileKind},
};
pub(crate) use burgage_grid::{Area, Coord, Dir, Floor, Grid, Seed, Tile, Vec2};
pub(crate) use burgage_layout::{Building, Condition, Part, Phase};
pub(crate) use image::{RgbaImage, imageops};
