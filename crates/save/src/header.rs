//! What the load screen shows of a save without unpacking it.

use std::time::SystemTime;

use burgage_content::Content;
use burgage_sim::Snapshot;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub name: String,
    pub saved_at: SystemTime,
    /// The date in the game.
    pub date: String,
    pub character: Option<String>,
    /// The mods that the game cannot continue without.
    pub mods: Vec<String>,
    /// May be empty.
    pub preview_png: Vec<u8>,
}

impl Header {
    /// Describes a game that is being saved now.
    pub fn new(name: &str, snapshot: &Snapshot, content: &Content, preview_png: Vec<u8>) -> Self {
        Self {
            name: name.to_owned(),
            // A clock that is set before 1970 could not be written.
            saved_at: SystemTime::now().max(SystemTime::UNIX_EPOCH),
            date: snapshot.clock().date().to_string(),
            character: snapshot.character().map(|character| character.name.clone()),
            mods: content.files().rule_changing_mods(),
            preview_png,
        }
    }

    /// The mods that this save needs and the content lacks.
    pub fn missing_mods(&self, content: &Content) -> Vec<String> {
        self.mods.iter().filter(|name| !content.files().mods().contains(name)).cloned().collect()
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
