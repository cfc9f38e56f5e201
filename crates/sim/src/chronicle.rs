//! What has happened in the world, and why.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_grid::Tile;
use serde::{Deserialize, Serialize};

use crate::{Cities, Clock};

/// The chronicle holds this many lines, and a few more for each city.
const LINES: usize = 1000;
const LINES_PER_CITY: usize = 40;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chronicle {
    entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub turn: u32,
    pub city: CityId,
    pub happening: Happening,
    pub at: Tile,
    /// A sentence in the present tense: "Fire destroys 4 buildings in Oskel."
    pub text: String,
    /// A sentence: "A chimney caught in a bakery."
    pub cause: String,
    /// The number and the name in its text, for those who retell it. Either may be missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) figure: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) about: Option<String>,
}

impl Entry {
    pub(crate) fn new(
        turn: u32,
        city: CityId,
        happening: Happening,
        at: Tile,
        text: String,
        cause: String,
    ) -> Self {
        Self { turn, city, happening, at, text, cause, figure: None, about: None }
    }

    pub(crate) fn counting(self, figure: u32) -> Self {
        Self { figure: Some(figure), ..self }
    }

    pub(crate) fn naming(self, about: impl Into<String>) -> Self {
        Self { about: Some(about.into()), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Happening {
    Founded,
    Rose,
    Fell,
    GoodHarvest,
    BadHarvest,
    Famine,
    Fire,
    Plague,
    MineExhausted,
    Decline,
    Ruin,
    Landmark,
    Walls,
    Road,
    Steward,
    Strike,
    Robbery,
}

impl Happening {
    pub fn label(self) -> &'static str {
        match self {
            Self::Founded => "Founding",
            Self::Rose => "Rise in rank",
            Self::Fell => "Fall in rank",
            Self::GoodHarvest => "Good harvest",
            Self::BadHarvest => "Bad harvest",
            Self::Famine => "Famine",
            Self::Fire => "Fire",
            Self::Plague => "Plague",
            Self::Strike => "New seam",
            Self::MineExhausted => "Exhausted mine",
            Self::Decline => "Decline",
            Self::Ruin => "Ruin",
            Self::Landmark => "Landmark",
            Self::Walls => "Walls",
            Self::Road => "Road",
            Self::Steward => "New steward",
            Self::Robbery => "Robbery",
        }
    }

    /// How many times longer it is remembered than a harvest.
    fn memory(self) -> u32 {
        match self {
            Self::GoodHarvest | Self::BadHarvest => 1,
            Self::Fire | Self::Steward | Self::Landmark | Self::Robbery => 2,
            Self::Famine | Self::Plague | Self::Decline | Self::Road | Self::Rose | Self::Fell => 8,
            Self::Strike | Self::MineExhausted | Self::Walls => 30,
            Self::Founded | Self::Ruin => 1000,
        }
    }
}

impl Chronicle {
    /// The oldest first. When it is full, small things long past are forgotten.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Keeps a day's lines in order of city, whatever order the cities were visited in.
    pub(crate) fn record(&mut self, entry: Entry) {
        let place =
            self.entries.partition_point(|other| (other.turn, other.city) <= (entry.turn, entry.city));
        self.entries.insert(place, entry);
    }

    pub(crate) fn capacity(cities: usize) -> usize {
        LINES + LINES_PER_CITY * cities
    }
}

/// Forgets the faintest quarter of a full chronicle.
pub(crate) fn prune(mut chronicle: ResMut<Chronicle>, cities: Res<Cities>, clock: Res<Clock>) {
    let capacity = Chronicle::capacity(cities.len());
    if chronicle.entries.len() > capacity {
        let entries = &mut chronicle.entries;
        entries.sort_by_key(|entry| clock.turn.saturating_sub(entry.turn) / entry.happening.memory());
        entries.truncate(capacity * 3 / 4);
        entries.sort_by_key(|entry| (entry.turn, entry.city));
    }
}
