//! What the player chooses about a world.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldSettings {
    pub seed: String,
    /// In cells.
    pub width: u32,
    pub height: u32,
    pub cities: u32,
    pub sea_percent: u32,
    /// The id of a world type.
    pub world_type: String,
    pub history_years: u32,
}

impl WorldSettings {
    /// The default world for a seed.
    pub fn new(seed: &str) -> Self {
        Self {
            seed: seed.trim().to_owned(),
            width: 256,
            height: 256,
            cities: 40,
            sea_percent: 60,
            world_type: "continents".to_owned(),
            history_years: 10,
        }
    }
}
