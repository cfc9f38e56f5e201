//! What the player chooses about a world.

use std::{
    hash::{BuildHasher, RandomState},
    ops::RangeInclusive,
};

use burgage_content::{Content, Id, schema::WorldType, typed};
use burgage_grid::{Area, Cell, Seed, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Base, Edits};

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
    #[serde(default)]
    pub wars: Warfare,
    /// Degrees Celsius over the usual.
    #[serde(default)]
    pub warmth: i32,
    /// Percentages of the usual.
    #[serde(default = "usual")]
    pub rain: u32,
    #[serde(default = "usual")]
    pub mountains: u32,
    /// `None` suits the number of cities.
    #[serde(default)]
    pub peoples: Option<u32>,
    #[serde(default)]
    pub edits: Edits,
    /// Whether they come from a release whose stages made another world of them.
    #[serde(default = "is_dated")]
    pub is_dated: bool,
}

fn usual() -> u32 {
    100
}

fn is_dated() -> bool {
    true
}

/// How readily realms go to war.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Warfare {
    None,
    Few,
    #[default]
    Some,
    Many,
}

impl Warfare {
    pub const ALL: [Self; 4] = [Self::None, Self::Few, Self::Some, Self::Many];

    pub fn name(self) -> &'static str {
        ["none", "few", "some", "many"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("{setting} must be from {} to {}, not {value}", range.start(), range.end())]
    OutOfRange { setting: &'static str, value: i64, range: RangeInclusive<i64> },
    #[error("the edited world cannot be made: {0}")]
    Edits(&'static str),
    #[error("the seed may have at most {} characters, not {chars}", WorldSettings::MAX_SEED_CHARS)]
    SeedTooLong { chars: usize },
    #[error("there is no world type \"{name}\"; the types are {}", known.join(", "))]
    UnknownWorldType { name: String, known: Vec<String> },
}

impl WorldSettings {
    /// Cells along either side.
    pub const SIZE: RangeInclusive<u32> = 32..=2048;
    pub const CITIES: RangeInclusive<u32> = 1..=2000;
    pub const SEA_PERCENT: RangeInclusive<u32> = 20..=90;
    pub const HISTORY_YEARS: RangeInclusive<u32> = 0..=1000;
    pub const WARMTH: RangeInclusive<i32> = -15..=15;
    pub const RAIN: RangeInclusive<u32> = 0..=200;
    pub const MOUNTAINS: RangeInclusive<u32> = 0..=200;
    pub const PEOPLES: RangeInclusive<u32> = 1..=30;
    pub const MAX_SEED_CHARS: usize = 200;

    pub fn new(seed: &str) -> Self {
        Self {
            seed: typed::tidied(seed),
            width: 256,
            height: 256,
            cities: 40,
            sea_percent: 60,
            world_type: "continents".to_owned(),
            history_years: 10,
            wars: Warfare::default(),
            warmth: 0,
            rain: usual(),
            mountains: usual(),
            peoples: None,
            edits: Edits::default(),
            is_dated: false,
        }
    }

    /// The percentage of sea that suits the type, or the picture.
    pub fn usual_sea(&self, content: &Content) -> u32 {
        let sea = match &self.edits.base {
            Base::Picture(picture) => picture.own_sea,
            _ => self
                .as_meant(content)
                .find_world_type(content)
                .ok()
                .map(|id| content.world_types[id].sea.into()),
        };
        sea.unwrap_or(60).clamp(*Self::SEA_PERCENT.start(), *Self::SEA_PERCENT.end())
    }

    /// The same world with its usual sea, climate and mountains. Its towns and names are kept at other settings.
    pub fn at_its_usual(&self, content: &Content) -> Self {
        Self {
            sea_percent: self.usual_sea(content),
            warmth: 0,
            rain: usual(),
            mountains: usual(),
            ..self.clone()
        }
    }

    /// Keeps as much of the edits as still makes sense, where these settings are a change from `earlier`.
    pub fn fit_edits(&mut self, earlier: &Self) {
        let size = |settings: &Self| Vec2::new(settings.width as f32, settings.height as f32);
        if (&self.seed, &self.world_type) != (&earlier.seed, &earlier.world_type) {
            self.edits = self.edits.for_other_land();
        }
        if size(self) != size(earlier) {
            self.edits = self.edits.stretched(size(self) / size(earlier));
        }
    }

    /// Why the share code would give another world than this one, if it would.
    pub fn code_caveat(&self) -> Option<&'static str> {
        if self.is_dated {
            Some(
                "This world is from an earlier release, so its share code now gives another. Share a save instead.",
            )
        } else {
            (!self.edits.is_empty())
                .then_some("A share code cannot hold the edits. Share a world file instead.")
        }
    }

    /// A fresh seed that is easy to say and to type, such as `tolu-merida`.
    pub fn random_seed() -> String {
        const CONSONANTS: &[u8] = b"bdhlmrstvz";
        const VOWELS: &[u8] = b"aeiou";
        // The standard library keys each of these hashers from the system's randomness.
        let seed = Seed::default().with(RandomState::new().hash_one(()));
        let letter = |(place, slot)| {
            let pick = |letters: &[u8]| char::from(letters[seed.with(place).below(letters.len())]);
            match slot {
                'c' => pick(CONSONANTS),
                'v' => pick(VOWELS),
                other => other,
            }
        };
        (0..).zip("cvcv-cvcvcv".chars()).map(letter).collect()
    }

    /// The same settings with the seed tidied, and the id of a type that was given by its name or in another case.
    pub fn as_meant(&self, content: &Content) -> Self {
        let letters = |text: &str| typed::folded(text).replace([' ', '-', '_'], "");
        let types = || content.world_types.iter().map(|(_, kind)| kind);
        let meant = (types().find(|kind| kind.id == self.world_type))
            .or_else(|| types().find(|kind| letters(&kind.id) == letters(&self.world_type)))
            .or_else(|| types().find(|kind| letters(&kind.name) == letters(&self.world_type)));
        let world_type = meant.map_or(&self.world_type, |kind| &kind.id).clone();
        Self { seed: typed::tidied(&self.seed), world_type, is_dated: false, ..self.clone() }
    }

    pub fn check(&self, content: &Content) -> Result<(), SettingsError> {
        self.check_limits()?;
        self.find_world_type(content).map(drop)
    }

    pub fn find_world_type(&self, content: &Content) -> Result<Id<WorldType>, SettingsError> {
        content.world_types.find(&self.world_type).ok_or_else(|| SettingsError::UnknownWorldType {
            name: self.world_type.clone(),
            known: content.world_types.iter().map(|(_, kind)| kind.id.clone()).collect(),
        })
    }

    pub fn cells(&self) -> Area<Cell> {
        Area::new(Cell::new(0, 0), self.width as i32, self.height as i32)
    }

    pub(crate) fn check_limits(&self) -> Result<(), SettingsError> {
        let chars = self.seed.trim().chars().count();
        if chars > Self::MAX_SEED_CHARS {
            return Err(SettingsError::SeedTooLong { chars });
        }
        let numbers = [
            ("the width", self.width, Self::SIZE),
            ("the height", self.height, Self::SIZE),
            ("the number of cities", self.cities, Self::CITIES),
            ("the percentage of sea", self.sea_percent, Self::SEA_PERCENT),
            ("the years of history", self.history_years, Self::HISTORY_YEARS),
            ("the percentage of rain", self.rain, Self::RAIN),
            ("the percentage of mountains", self.mountains, Self::MOUNTAINS),
            ("the number of peoples", self.peoples.unwrap_or(1), Self::PEOPLES),
        ];
        let warmth = (
            "the warmth",
            self.warmth.into(),
            i64::from(*Self::WARMTH.start())..=i64::from(*Self::WARMTH.end()),
        );
        let numbers = numbers.map(|(name, value, range)| {
            (name, i64::from(value), i64::from(*range.start())..=i64::from(*range.end()))
        });
        match numbers.into_iter().chain([warmth]).find(|(_, value, range)| !range.contains(value)) {
            Some((setting, value, range)) => Err(SettingsError::OutOfRange { setting, value, range }),
            None => self.edits.check(self.width, self.height).map_err(SettingsError::Edits),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_setting_out_of_range_is_refused_with_its_range() {
        let base = WorldSettings::new("oak");
        let refusals = [
            (WorldSettings { width: 31, ..base.clone() }, "width must be from 32 to 2048, not 31"),
            (WorldSettings { height: 2049, ..base.clone() }, "height must be from 32 to 2048"),
            (WorldSettings { cities: 0, ..base.clone() }, "from 1 to 2000"),
            (WorldSettings { sea_percent: 91, ..base.clone() }, "from 20 to 90"),
            (WorldSettings { history_years: 1001, ..base.clone() }, "from 0 to 1000"),
            (WorldSettings { seed: "é".repeat(201), ..base.clone() }, "at most 200 characters"),
            (WorldSettings { world_type: "flat".into(), ..base.clone() }, "continents, archipelago"),
        ];
        for (settings, reason) in refusals {
            let message = settings.check(&Content::built_in()).unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
        assert_eq!(WorldSettings { seed: "é".repeat(200), ..base }.check(&Content::built_in()), Ok(()));
    }

    #[test]
    fn random_seeds_differ() {
        let seeds: BTreeSet<_> = (0..20).map(|_| WorldSettings::random_seed()).collect();
        assert!(seeds.len() >= 19);
    }
}
