//! What tells one game from another, even of the same world.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
};

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_grid::Seed;
use burgage_sim::Action;
use serde::{Deserialize, Serialize};

use crate::container::encode;

/// Given when a game is started, and kept by all of its saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(u64);

impl From<Seed> for GameId {
    fn from(seed: Seed) -> Self {
        // Twelve digits are enough, and keep file names short.
        Self(seed.bits() >> 16)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

/// What is known of a game beside its state. It is kept apart, so that the state stays a function of the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub id: GameId,
    /// More than time has changed it, so its settings would not make it again.
    pub is_played: bool,
}

impl Game {
    pub fn start() -> Self {
        // The standard library keys each of these hashers from the system's randomness.
        Self { id: Seed::default().with(RandomState::new().hash_one(())).into(), is_played: false }
    }

    /// Takes an action that was carried out.
    pub fn note(&mut self, action: &Action) {
        self.is_played |= !matches!(action, Action::PassTurn | Action::PassSeconds(_));
    }
}

/// A world left to itself up to a turn, which comes out the same every time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) code: String,
    pub(crate) mods: Vec<String>,
    pub(crate) turn: u32,
}

impl Run {
    pub(crate) fn new(settings: &WorldSettings, content: &Content, turn: u32) -> Self {
        // Years of history are counted in the turn, so the code leaves them out.
        let settings = WorldSettings { history_years: 0, ..settings.clone() };
        let mut code = settings.code();
        if settings.code_caveat().is_some() {
            code += &format!(" {:08x}", crc32fast::hash(&encode(&settings).unwrap_or_default()));
        }
        Self { code, mods: content.files().rule_changing_mods(), turn }
    }
}
