//! What invented languages are made from: sounds, words and sound changes.
//!
//! A sound is one letter, and a long vowel is doubled. `š č ž ǰ þ ð x ñ j` are the sounds in
//! "ship", "chin", "vision", "jam", "thin", "this", "loch", "canyon" and "yes".

use super::*;

/// What may be true of a place, besides its resources and its biome.
const PLACE_FEATURES: [&str; 18] = [
    "river", "ford", "mouth", "lake", "coast", "bay", "hill", "mountain", "island", "north", "south", "east",
    "west", "great", "little", "cold", "warm", "new",
];

pub fn is_vowel(sound: char) -> bool {
    matches!(sound, 'a' | 'e' | 'i' | 'o' | 'u' | 'y' | 'ä' | 'ö' | 'ü')
}

/// What may be true of a street, besides what stands on it.
const STREET_FEATURES: [&str; 8] = ["square", "quay", "highway", "street", "alley", "lane", "pier", "bridge"];

/// The kinds of thing that have names, and the sayings that are made as names are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Named {
    People,
    City,
    River,
    Land,
    Island,
    Sea,
    Range,
    Forest,
    Bay,
    Cape,
    Person,
    Family,
    Street,
    District,
    Inn,
    Greeting,
    Farewell,
    Oath,
}

/// Sounds that go well together. Each language takes a part of one palette, with weights of its own.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundPalette {
    pub id: String,
    /// The consonants that may begin a word, stand between its vowels, and end it.
    pub starts: SoundGroups,
    pub middles: SoundGroups,
    pub ends: SoundGroups,
    pub vowels: SoundGroups,
    /// The shapes that suffixes are chosen from.
    pub suffixes: SoundGroups,
    /// How many roots have one syllable rather than two.
    pub short_roots: Share,
    /// The chance that a language says "Ford Salt" for "Salt Ford".
    pub head_first: Share,
    /// The chance that a language keeps front and back vowels out of the same word.
    #[serde(default)]
    pub harmony: Share,
    /// The ways to write a run of sounds, of which a language picks one. `#` is the end of a word.
    #[serde(default)]
    pub spellings: BTreeMap<String, SoundGroups>,
}

/// One or more groups of letters, written with spaces between and the commonest first. `-` is no sound.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct SoundGroups(Vec<String>);

impl SoundGroups {
    pub fn get(&self) -> &[String] {
        &self.0
    }
}

impl TryFrom<String> for SoundGroups {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let groups: Vec<_> =
            text.split_whitespace().map(|group| if group == "-" { "" } else { group }).collect();
        match groups.iter().find(|group| !group.chars().all(char::is_lowercase)) {
            Some(group) => Err(format!("\"{group}\" is not made of lower-case letters")),
            None if groups.is_empty() => Err("a list of sounds cannot be empty".to_owned()),
            None => Ok(Self(groups.into_iter().map(str::to_owned).collect())),
        }
    }
}

/// An idea that every language has a word for. A name is a describing word and a head: "Salt Ford".
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Word {
    /// The word in English, as a name's meaning shows it.
    pub id: String,
    /// The word is used only where one of these is true. With none, it claims nothing and fits anywhere.
    #[serde(default)]
    pub facts: Vec<String>,
    /// What it can be the head of. With none listed, it is a describing word.
    #[serde(default)]
    pub heads: Vec<Named>,
    /// What it can describe. With none listed, it describes places and peoples.
    #[serde(default)]
    pub describes: Vec<Named>,
    /// Whether this head is a suffix rather than a word that stands alone.
    #[serde(default)]
    pub suffix: bool,
}

impl Word {
    /// Whether it needs no fact, or needs one of these.
    pub fn is_true_of(&self, facts: &[&str]) -> bool {
        self.facts.is_empty() || self.facts.iter().any(|needed| facts.contains(&needed.as_str()))
    }

    pub fn can_describe(&self, what: Named) -> bool {
        if self.describes.is_empty() {
            use Named::*;
            self.heads.is_empty() && !matches!(what, Person | Family | Inn | Greeting | Farewell | Oath)
        } else {
            self.describes.contains(&what)
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanguageRules {
    /// How a sound is written where its palette does not say.
    pub spellings: BTreeMap<String, String>,
    /// Each back vowel and its front partner, for vowel harmony.
    pub harmony: Vec<(char, char)>,
    /// The consonants that may come directly before another where two words join.
    pub leaning: String,
    /// Pairs that never form at a join.
    pub forbidden: SoundGroups,
    /// The changes that may set a daughter language apart.
    pub changes: Vec<SoundChange>,
    /// No name holds one of these, on top of the built-in filter for rude words.
    pub unwanted: SoundGroups,
}

/// One sound becoming another, in every word. Clusters and diphthongs resist it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundChange {
    pub from: char,
    pub to: char,
    pub at: WordPart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WordPart {
    Anywhere,
    Start,
    Middle,
    End,
}

pub(crate) fn check_languages(content: &Content, problems: &mut Problems) {
    for (origin, palette) in content.sounds.with_origins() {
        let consonants = [&palette.starts, &palette.middles, &palette.ends];
        for group in consonants.iter().flat_map(|list| list.get()).filter(|group| group.contains(is_vowel)) {
            problems.report(origin, format!("\"{group}\" is listed among consonants but holds a vowel"));
        }
        for group in palette.vowels.get().iter().filter(|it| it.is_empty() || !it.chars().all(is_vowel)) {
            problems.report(origin, format!("\"{group}\" is listed among vowels but is not made of them"));
        }
    }
    let facts: Vec<&str> = (content.resources.iter().map(|(_, resource)| &*resource.id))
        .chain(content.biomes.iter().map(|(_, biome)| &*biome.id))
        .chain(content.buildings.iter().map(|(_, building)| &*building.id))
        .chain(content.districts.iter().map(|(_, district)| &*district.id))
        .chain(PLACE_FEATURES)
        .chain(STREET_FEATURES)
        .collect();
    for (origin, word) in content.words.with_origins() {
        for fact in word.facts.iter().filter(|fact| !facts.contains(&fact.as_str())) {
            let noun = "resource, biome, building, district or feature";
            problems.report(origin, no_such(noun, fact, facts.iter().copied()));
        }
    }
}
