//! The land: its shapes, climates and riches.

use serde::Deserialize;

use crate::Entry;

/// What grows in one climate.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Biome {
    pub id: String,
    pub name: String,
}

impl Entry for Biome {
    const TABLE: &'static str = "biomes";
    const NOUN: &'static str = "biome";
}

/// Something that the land gives.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NaturalResource {
    pub id: String,
    pub name: String,
}

impl Entry for NaturalResource {
    const TABLE: &'static str = "resources";
    const NOUN: &'static str = "resource";
}

/// A way to spread land over the map.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldType {
    pub id: String,
    pub name: String,
}

impl Entry for WorldType {
    const TABLE: &'static str = "world_types";
    const NOUN: &'static str = "world type";
}
