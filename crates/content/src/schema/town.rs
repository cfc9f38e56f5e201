//! How towns and their buildings are laid out.

use serde::Deserialize;

use crate::Entry;

/// How a kind of building sits on the ground.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub id: String,
    pub name: String,
}

impl Entry for Form {
    const TABLE: &'static str = "forms";
    const NOUN: &'static str = "form";
}

/// How a culture lays out and builds its towns.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownStyle {
    pub id: String,
    pub name: String,
}

impl Entry for TownStyle {
    const TABLE: &'static str = "styles";
    const NOUN: &'static str = "town style";
}
