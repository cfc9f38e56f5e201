//! What the load screen shows of a save without unpacking it.

use std::{path::Path, time::SystemTime};

use burgage_atlas::WorldSettings;
use burgage_content::Content;
use burgage_grid::Seed;
use burgage_sim::Snapshot;
use serde::{Deserialize, Serialize};

use crate::{
    Cause, SaveError,
    container::{Reader, decode},
    identity::{Game, GameId, Run},
};

/// Reads a save's header alone, which takes no longer for a larger world.
pub fn read_header(path: &Path) -> Result<Header, SaveError> {
    Reader::open(path).and_then(|reader| decode(&reader.header)).map_err(|cause| cause.at(path))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub saved_at: SystemTime,
    /// The date in the game, and the hour if it has a character.
    pub date: String,
    pub character: Option<String>,
    /// The mods that the game cannot continue without.
    pub mods: Vec<String>,
    /// May be empty.
    pub preview_png: Vec<u8>,
    /// Format 2 has none of the rest.
    #[serde(default)]
    game: Option<Game>,
    /// The world's share code, with no years of history. A checksum follows if the code alone would not make it.
    #[serde(default)]
    pub(crate) code: String,
    #[serde(default)]
    pub(crate) turn: u32,
    #[serde(default)]
    pub(crate) second: u32,
}

impl Header {
    /// Describes a game that is being saved now.
    pub fn new(name: &str, game: Game, snapshot: &Snapshot, content: &Content, preview_png: Vec<u8>) -> Self {
        let Run { code, mods, turn } = Run::new(&snapshot.atlas().settings, content, snapshot.turn());
        let clock = snapshot.clock();
        let hour = snapshot.character().map_or(String::new(), |_| format!(", {}", clock.time_of_day()));
        Self {
            name: name.to_owned(),
            // A clock that is set before 1970 could not be written.
            saved_at: SystemTime::now().max(SystemTime::UNIX_EPOCH),
            date: format!("{}{hour}", clock.date()),
            character: snapshot.character().map(|character| character.name.clone()),
            mods,
            preview_png,
            game: Some(game),
            code,
            turn,
            second: clock.second_of_day(),
        }
    }

    /// A save of format 2 begins a game of its own, the same one each time that it is opened.
    pub fn game_id(&self) -> GameId {
        let age = self.saved_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        self.game
            .map_or_else(|| Seed::from_text(&self.name).with(age.as_nanos() as u64).into(), |game| game.id)
    }

    /// The game that goes on from this save. A change of mods part of the way counts as play.
    pub fn resume(&self, content: &Content) -> Game {
        let is_played = self.is_played() || self.mods != content.files().rule_changing_mods();
        Game { id: self.game_id(), is_played }
    }

    /// A save of format 2 does not say.
    pub fn settings(&self) -> Option<WorldSettings> {
        WorldSettings::from_code(&self.code).ok()
    }

    pub(crate) fn is_played(&self) -> bool {
        self.game.is_none_or(|game| game.is_played)
    }

    pub(crate) fn run(&self) -> Run {
        Run { code: self.code.clone(), mods: self.mods.clone(), turn: self.turn }
    }

    /// Fails with the mods that this save needs and the content lacks.
    pub fn require_mods(&self, content: &Content) -> Result<(), Cause> {
        let missing: Vec<_> =
            self.mods.iter().filter(|name| !content.files().mods().contains(name)).cloned().collect();
        if missing.is_empty() { Ok(()) } else { Err(Cause::MissingMods(missing)) }
    }

    /// How long ago it was saved, such as "3 hours ago", which needs no time zone.
    pub fn age(&self, now: SystemTime) -> String {
        const UNITS: [(&str, u64); 4] =
            [("year", 365 * 86_400), ("day", 86_400), ("hour", 3600), ("minute", 60)];
        let seconds = now.duration_since(self.saved_at).unwrap_or_default().as_secs();
        match UNITS.into_iter().map(|(unit, length)| (seconds / length, unit)).find(|&(count, _)| count > 0) {
            Some((1, unit)) => format!("1 {unit} ago"),
            Some((count, unit)) => format!("{count} {unit}s ago"),
            None => "just now".to_owned(),
        }
    }
}
