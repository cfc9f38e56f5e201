//! What a tile can be.

use serde::Deserialize;

use crate::{Colour, Entry};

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
    #[serde(default)]
    pub passage: Option<Passage>,
    /// How it looks from far above, on the map. Without one the map shows what is around it.
    #[serde(default)]
    pub colour: Option<Colour>,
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

/// A door, or stairs to the same tile of the next floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Passage {
    Door,
    Up,
    Down,
    Both,
}

impl Passage {
    pub fn leads_up(self) -> bool {
        matches!(self, Self::Up | Self::Both)
    }

    pub fn leads_down(self) -> bool {
        matches!(self, Self::Down | Self::Both)
    }
}
