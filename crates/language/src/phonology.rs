//! Which sounds one language has, and how it puts them together.

use burgage_content::schema::{LanguageRules, SoundGroups, SoundPalette, is_vowel};
use burgage_grid::Stream;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::sounds::{lone, onset, runs, split_coda, syllables};

/// The share of a palette's list that one language keeps, which makes languages differ.
const KEPT: f32 = 0.7;
const FEWEST_KEPT: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Phonology {
    starts: Ranked,
    middles: Ranked,
    ends: Ranked,
    vowels: Ranked,
    short_roots: f32,
    /// Pairs of back and front vowels. Empty in a language without vowel harmony.
    harmony: Vec<(char, char)>,
    stress: Stress,
    repair: Repair,
}

/// Groups of sounds, commonest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ranked(Vec<String>);

/// The one syllable of a word that may hold a long vowel or a diphthong, its ending aside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stress {
    First,
    Penultimate,
}

/// What happens where a join would make a forbidden cluster.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Repair {
    InsertVowel,
    DropConsonant,
}

impl Ranked {
    /// Shuffles a list loosely, so that common sounds tend to stay common, and drops the tail.
    fn narrowed(list: &SoundGroups, stream: &mut Stream) -> Self {
        let place = |(rank, group)| ((rank as f32 + 2.0) * stream.random_range(0.15..1.0), group);
        let mut placed: Vec<(f32, &String)> = list.get().iter().enumerate().map(place).collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        placed.truncate(FEWEST_KEPT.max((placed.len() as f32 * KEPT).ceil() as usize));
        Self(placed.into_iter().map(|(_, group)| group.clone()).collect())
    }

    fn pick(&self, stream: &mut Stream) -> &str {
        let draw: f32 = stream.random();
        let rank = draw * (1.0 + 2.0 * draw) / 3.0 * self.0.len() as f32;
        self.0.get(rank as usize).map_or("", String::as_str)
    }

    fn has(&self, group: &str) -> bool {
        self.0.iter().any(|known| known == group)
    }

    fn commonest_lone(&self) -> Option<char> {
        self.0.iter().find_map(|group| lone(group))
    }
}

impl Phonology {
    pub(crate) fn generate(palette: &SoundPalette, rules: &LanguageRules, stream: &mut Stream) -> Self {
        let has_harmony = stream.random::<f32>() < palette.harmony.get();
        Self {
            starts: Ranked::narrowed(&palette.starts, stream),
            middles: Ranked::narrowed(&palette.middles, stream),
            ends: Ranked::narrowed(&palette.ends, stream),
            vowels: Ranked::narrowed(&palette.vowels, stream),
            short_roots: palette.short_roots.get(),
            harmony: if has_harmony { rules.harmony.clone() } else { Vec::new() },
            stress: if stream.random() { Stress::First } else { Stress::Penultimate },
            repair: if stream.random() { Repair::InsertVowel } else { Repair::DropConsonant },
        }
    }

    pub(crate) fn coin_root(&self, stream: &mut Stream) -> String {
        let short = stream.random::<f32>() < self.short_roots;
        let root = self.coin(if short { 1 } else { 2 }, stream);
        if root.chars().count() < 3 { self.coin(2, stream) } else { root }
    }

    pub(crate) fn coin(&self, syllables: usize, stream: &mut Stream) -> String {
        let mut word = String::new();
        for syllable in 0..syllables {
            word += if syllable == 0 { &self.starts } else { &self.middles }.pick(stream);
            word += self.vowels.pick(stream);
        }
        word += self.ends.pick(stream);
        let is_front = !self.harmony.is_empty() && stream.random_ratio(1, 4);
        if is_front { word.chars().map(|sound| self.front(sound)).collect() } else { word }
    }

    /// Joins two words, and repairs any forbidden cluster where they meet.
    pub(crate) fn join(&self, first: &str, second: &str, rules: &LanguageRules) -> String {
        let ((body, coda), onset) = (split_coda(first), onset(second));
        match (coda, onset) {
            ("", "") if syllables(first) > 1 => [first.trim_end_matches(is_vowel), second].concat(),
            ("", "") => format!("{first}{}{second}", self.middles.commonest_lone().unwrap_or('n')),
            _ if self.allows(coda, onset, rules) => [first, second].concat(),
            _ if self.repair == Repair::InsertVowel && syllables(first) == 1 => {
                format!("{first}{}{second}", self.vowels.commonest_lone().unwrap_or('a'))
            }
            _ => [body, second].concat(),
        }
    }

    fn allows(&self, coda: &str, onset: &str, rules: &LanguageRules) -> bool {
        let cluster = [coda, onset].concat();
        let leans = lone(coda)
            .zip(lone(onset))
            .is_some_and(|(before, after)| before != after && rules.leaning.contains(before));
        coda.is_empty()
            || onset.is_empty()
            || self.middles.has(&cluster)
            || (leans && !rules.forbidden.get().contains(&cluster))
    }

    /// A whole word as it is said: unstressed vowels are short, and all agree with the first.
    pub(crate) fn pronounce(&self, word: &str) -> String {
        let count = syllables(word);
        let stressed = match self.stress {
            Stress::First => 0,
            Stress::Penultimate => count.saturating_sub(2),
        };
        let mut said = String::new();
        let (mut syllable, mut has_long) = (0, false);
        for run in runs(word) {
            let is_nucleus = run.starts_with(is_vowel);
            let may_be_long = syllable == stressed || (syllable + 1 == count && !has_long);
            said.extend(run.chars().take(if is_nucleus && !may_be_long { 1 } else { usize::MAX }));
            has_long |= is_nucleus && may_be_long && lone(run).is_none();
            syllable += usize::from(is_nucleus);
        }
        self.harmonise(said)
    }

    fn harmonise(&self, word: String) -> String {
        let Some(leader) = word.chars().find(|&it| self.front(it) != self.back(it)) else { return word };
        let is_front = self.front(leader) == leader;
        word.chars().map(|sound| if is_front { self.front(sound) } else { self.back(sound) }).collect()
    }

    fn front(&self, sound: char) -> char {
        self.harmony.iter().find(|pair| pair.0 == sound).map_or(sound, |pair| pair.1)
    }

    fn back(&self, sound: char) -> char {
        self.harmony.iter().find(|pair| pair.1 == sound).map_or(sound, |pair| pair.0)
    }
}
