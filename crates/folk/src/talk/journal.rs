//! What the character has heard.

use super::{conversation::Conversation, wear::Wear};
use crate::{people::PersonId, prelude::*};

const MOST_KEPT: usize = 200;
/// After this many days a thing is worth hearing again.
const STALE_DAYS: u32 = 30;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    entries: Vec<Heard>,
    count: u64,
    #[serde(default)]
    pub(super) wear: Wear,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heard {
    /// Counts up from 1 in one game.
    pub number: u64,
    pub when: Clock,
    pub conversation: Conversation,
    /// Who spoke and where they stood, unless it was told to the character.
    pub speakers: Option<[(PersonId, Spot); 2]>,
}

impl Journal {
    /// The oldest first.
    pub fn entries(&self) -> &[Heard] {
        &self.entries
    }

    /// How many things have been heard, forgotten ones included.
    pub fn count(&self) -> u64 {
        self.count
    }

    pub(super) fn knows(&self, key: Seed, today: u32) -> bool {
        self.entries.iter().any(|heard| {
            heard.conversation.key == key && today.saturating_sub(heard.when.turn()) < STALE_DAYS
        })
    }

    pub fn places(&self) -> impl Iterator<Item = (CityId, Tile)> {
        self.entries.iter().flat_map(|Heard { conversation, speakers, .. }| {
            let speakers = speakers.iter().flatten().map(|(person, spot)| (person.city, spot.tile));
            speakers.chain([(conversation.city, conversation.at)])
        })
    }

    /// A fact that is heard again takes the place of its earlier telling. When the journal is full,
    /// chatter is forgotten before what was told to the character.
    pub(super) fn write(
        &mut self,
        when: Clock,
        conversation: Conversation,
        speakers: Option<[(PersonId, Spot); 2]>,
    ) {
        let Journal { entries, count, .. } = self;
        entries.retain(|heard| heard.conversation.key != conversation.key);
        if entries.len() >= MOST_KEPT {
            let older = &entries[..MOST_KEPT / 2];
            entries.remove(older.iter().position(|heard| heard.speakers.is_some()).unwrap_or_default());
        }
        *count = count.saturating_add(1);
        entries.push(Heard { number: *count, when, conversation, speakers });
    }

    /// Keeps something that the character was told, with a link to the place that it is about.
    pub fn note(&mut self, economy: &dyn ReadEconomy, speaker: &str, text: String, at: Tile) {
        let atlas = economy.atlas();
        let Some(city) = atlas.city_ids().min_by_key(|&city| atlas.site(city).centre.steps_to(at)) else {
            return;
        };
        let key = Seed::from_text(&text);
        self.write(economy.clock(), Conversation::told(speaker, text, city, at, key), None);
    }
}
