//! The names from other crates that most of this one uses.

pub(crate) use burgage_content::{
    Content, Id,
    schema::{Detail, Extent, Nature, Placing, Purpose, TileKind},
};
pub(crate) use burgage_grid::{Area, Coord, Dir, Floor, Grid, Seed, Spot, Stream, Tile, flood};
pub(crate) use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};
