//! Goods, and the buildings that make and use them.

use serde::Deserialize;

use crate::{Entry, Id, schema::Form};

/// Something made, traded and used.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Good {
    pub id: String,
    pub name: String,
}

impl Entry for Good {
    const TABLE: &'static str = "goods";
    const NOUN: &'static str = "good";
}

/// Something that a town can build.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingKind {
    pub id: String,
    pub name: String,
    pub form: Id<Form>,
}

impl Entry for BuildingKind {
    const TABLE: &'static str = "buildings";
    const NOUN: &'static str = "building";
}
