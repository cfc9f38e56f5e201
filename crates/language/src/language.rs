//! Generates a language, and daughter languages from it.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use burgage_content::{
    Content,
    schema::{SoundChange, SoundPalette, Word, is_vowel},
};
use burgage_grid::{Seed, Stream};
use rand::{RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use crate::{
    Name, change,
    name_filter::{is_graceful, is_rude},
    phonology::Phonology,
    spelling::Spelling,
};

const CHANGES_PER_GENERATION: usize = 4;
const CHANGES_AT_BIRTH: usize = 2;
/// A change is worth making if it touches at least one root in this many.
const NOTICEABLE: usize = 14;
/// How many times a root is regenerated if another word has it. After that they are homonyms.
const COINING_ATTEMPTS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Language {
    pub(crate) phonology: Phonology,
    pub(crate) compounds: Compounds,
    /// The sounds of each word in the family's first language, by the word's id.
    roots: BTreeMap<String, String>,
    /// Seeds which words this language prefers in names.
    pub(crate) fondness: Seed,
    /// What has happened to those sounds since, oldest first.
    changes: Vec<SoundChange>,
    spelling: Spelling,
}

/// How two free words make a name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Compounds {
    pub(crate) head_first: bool,
    /// The character between the words of a long name, if the language uses one.
    pub(crate) separator: Option<char>,
}

impl Language {
    pub fn generate(seed: Seed, content: &Content) -> Self {
        Self::unrelated(seed, content).next().expect("checked content has a sound palette")
    }

    /// An endless iterator of languages. No palette of sounds is used twice until all have been used.
    pub fn unrelated(seed: Seed, content: &Content) -> impl Iterator<Item = Self> {
        let mut palettes: Vec<_> = content.sounds.iter().map(|(_, palette)| palette).collect();
        palettes.sort_by_cached_key(|palette| seed.branch(&palette.id).bits());
        let numbered = palettes.into_iter().cycle().zip(0..);
        numbered.map(move |(palette, number)| Self::from_palette(palette, seed.with(number), content))
    }

    fn from_palette(palette: &SoundPalette, seed: Seed, content: &Content) -> Self {
        let stream = &mut seed.branch("grammar").stream();
        let phonology = Phonology::generate(palette, &content.language, stream);
        let head_first = stream.random::<f32>() < palette.head_first.get();
        let separator = head_first.then(|| if stream.random_ratio(1, 4) { '-' } else { ' ' });
        let first = Self {
            roots: coin_roots(&phonology, palette, seed.branch("roots"), content),
            phonology,
            compounds: Compounds { head_first, separator },
            fondness: seed.branch("fondness"),
            changes: Vec::new(),
            spelling: Spelling::generate(palette, &content.language, stream),
        };
        // A few sound changes make it differ from other languages with the same palette.
        first.changed(CHANGES_AT_BIRTH, seed, content)
    }

    /// A daughter language: the same roots after a few regular sound changes, and other favourite words.
    pub fn descendant(&self, seed: Seed, content: &Content) -> Self {
        let daughter = Self { fondness: seed.branch("fondness"), ..self.clone() };
        daughter.changed(CHANGES_PER_GENERATION, seed, content)
    }

    fn changed(mut self, count: usize, seed: Seed, content: &Content) -> Self {
        let mut candidates = content.language.changes.clone();
        candidates.shuffle(&mut seed.branch("changes").stream());
        let words: Vec<_> = self.roots.values().map(|root| self.evolve(root.clone())).collect();
        let is_noticeable = |change| {
            words.iter().filter(|word| change::touches(change, word)).count() * NOTICEABLE >= words.len()
        };
        let mut chosen: Vec<SoundChange> = Vec::new();
        for change in candidates {
            // Changes that share a sound would undo each other, and two of vowels would leave too few.
            let overlaps = |other: &SoundChange| {
                (is_vowel(other.from) && is_vowel(change.from))
                    || [other.from, other.to].iter().any(|sound| [change.from, change.to].contains(sound))
            };
            if chosen.len() < count && !chosen.iter().any(overlaps) && is_noticeable(change) {
                chosen.push(change);
            }
        }
        self.changes.extend(chosen);
        self
    }

    /// The language's words in the order of their meanings. A suffix begins with a hyphen.
    pub fn dictionary(&self, content: &Content) -> Vec<Name> {
        let entry = |word: &Word| {
            let text = format!("{}{}", if word.suffix { "-" } else { "" }, self.write(&self.root(word)));
            (!is_rude(&text, &content.language)).then(|| Name { text, meaning: word.id.clone() })
        };
        let mut words: Vec<_> = content.words.iter().filter_map(|(_, word)| entry(word)).collect();
        words.sort_by(|a, b| a.meaning.cmp(&b.meaning));
        words
    }

    /// A word that the language lacks, as in an old save, is generated on demand.
    pub(crate) fn root(&self, word: &Word) -> Cow<'_, str> {
        self.roots.get(&word.id).map(Cow::from).unwrap_or_else(|| {
            let stream = &mut self.fondness.branch("loan").branch(&word.id).stream();
            coin_unused(&self.phonology, word, &BTreeSet::new(), stream).into()
        })
    }

    /// One word of the first language, as this language writes it.
    pub(crate) fn write(&self, word: &str) -> String {
        self.spelling.write(&self.evolve(self.phonology.pronounce(word)))
    }

    fn evolve(&self, word: String) -> String {
        self.changes.iter().fold(word, |word, &change| change::apply(change, &word))
    }
}

/// Each word has its own stream, so that adding a word leaves nearly all the others as they were.
fn coin_roots(
    phonology: &Phonology,
    palette: &SoundPalette,
    seed: Seed,
    content: &Content,
) -> BTreeMap<String, String> {
    let mut suffixes = palette.suffixes.get().to_vec();
    suffixes.shuffle(&mut seed.stream());
    let mut taken = BTreeSet::new();
    let mut roots = BTreeMap::new();
    for (_, word) in content.words.iter() {
        let coined = || coin_unused(phonology, word, &taken, &mut seed.branch(&word.id).stream());
        let root = word.suffix.then(|| suffixes.pop()).flatten().unwrap_or_else(coined);
        taken.insert(root.clone());
        roots.insert(word.id.clone(), root);
    }
    roots
}

/// Head words take one syllable while any is unused.
fn coin_unused(phonology: &Phonology, word: &Word, taken: &BTreeSet<String>, stream: &mut Stream) -> String {
    let mut root = String::new();
    for attempt in 0..COINING_ATTEMPTS {
        let is_short = !word.heads.is_empty() && attempt < COINING_ATTEMPTS / 2;
        root = if is_short { phonology.coin(1, stream) } else { phonology.coin_root(stream) };
        if root.chars().count() > 1 && !taken.contains(&root) && is_graceful(&root) {
            break;
        }
    }
    root
}
