//! How one language writes its sounds.

use burgage_content::schema::{LanguageRules, SoundPalette};
use burgage_grid::Stream;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

const END_OF_WORD: char = '#';

/// Runs of sounds and their letters, longest run first. Any other sound is written as itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spelling(Vec<(String, String)>);

impl Spelling {
    pub(crate) fn generate(palette: &SoundPalette, rules: &LanguageRules, stream: &mut Stream) -> Self {
        let mut table = rules.spellings.clone();
        for (sounds, ways) in &palette.spellings {
            table.extend(ways.get().choose(stream).map(|way| (sounds.clone(), way.clone())));
        }
        let mut table: Vec<_> = table.into_iter().collect();
        table.sort_by_key(|(sounds, _)| std::cmp::Reverse(sounds.chars().count()));
        Self(table)
    }

    pub(crate) fn write(&self, word: &str) -> String {
        let marked = format!("{word}{END_OF_WORD}");
        let mut rest = marked.as_str();
        let mut written = String::new();
        while let Some(sound) = rest.chars().next().filter(|&sound| sound != END_OF_WORD) {
            let entry =
                self.0.iter().find(|(sounds, _)| sounds.starts_with(sound) && rest.starts_with(sounds));
            let itself = &rest[..sound.len_utf8()];
            let (sounds, letters) = entry.map_or((itself, itself), |(sounds, letters)| (sounds, letters));
            written += letters;
            rest = &rest[sounds.len()..];
        }
        written
    }
}
