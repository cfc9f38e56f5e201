//! What a tile can be.

use serde::Deserialize;

use crate::Entry;

/// A ground, or something that stands on it. The first is the default tile.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TileKind {
    pub id: String,
    pub name: String,
    pub description: String,
    pub terrain: Terrain,
    #[serde(default)]
    pub blocks_movement: bool,
    #[serde(default)]
    pub blocks_sight: bool,
}

impl Entry for TileKind {
    const TABLE: &'static str = "tiles";
    const NOUN: &'static str = "tile";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Terrain {
    Void,
    Land,
    Water,
}
