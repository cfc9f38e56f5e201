//! What holds for every language and every name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use ab_glyph::{Font, FontRef};
use burgage_content::Content;
use burgage_grid::Seed;
use burgage_language::{Language, Name, Named, Register, likely_facts};
use rustrict::CensorStr;

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);

fn seed(number: u64) -> Seed {
    Seed::from_text("tongue").with(number)
}

fn language(number: u64) -> Language {
    Language::generate(seed(number), &CONTENT)
}

/// Languages of every palette, each followed by its daughter.
fn families(count: usize) -> Vec<Language> {
    let with_daughter =
        |(parent, number): (Language, u64)| [parent.descendant(seed(number), &CONTENT), parent];
    Language::unrelated(seed(0), &CONTENT).take(count).zip(0..).flat_map(with_daughter).collect()
}

fn names(language: &Language, what: Named, numbers: std::ops::Range<u64>) -> Vec<Name> {
    let name = |seed| language.name(&CONTENT, what, &likely_facts(&CONTENT, what, seed), seed);
    numbers.map(seed).map(name).collect()
}

fn names_of_every_kind(language: &Language, each: u64) -> impl Iterator<Item = Name> {
    use Named::*;
    let places = [City, River, Land, Island, Sea, Street, District, Inn];
    let others = [People, Person, Family, Greeting, Farewell, Oath];
    places.into_iter().chain(others).flat_map(move |what| names(language, what, 0..each))
}

/// The log-likelihood of each pair of letters in one language's names.
struct LetterPairs {
    counts: BTreeMap<(char, char), u32>,
    total: u32,
}

impl LetterPairs {
    fn of(name: &Name) -> Vec<(char, char)> {
        let letters: Vec<_> = format!(" {} ", name.text.to_lowercase()).chars().collect();
        letters.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    fn learn(names: &[Name]) -> Self {
        let mut counts = BTreeMap::new();
        names.iter().flat_map(Self::of).for_each(|pair| *counts.entry(pair).or_default() += 1);
        Self { total: counts.values().sum(), counts }
    }

    #[allow(clippy::disallowed_methods, reason = "it measures, and makes no world")]
    fn score(&self, name: &Name) -> f64 {
        let share = |pair| (f64::from(*self.counts.get(pair).unwrap_or(&0)) + 0.5) / f64::from(self.total);
        Self::of(name).iter().map(|pair| share(pair).ln()).sum()
    }
}

/// How often a classifier picks the right language for names that it has not seen.
fn told_apart(pair: [&Language; 2]) -> f64 {
    let lessons = pair.map(|language| names(language, Named::City, 0..200));
    let models = [0, 1].map(|side| LetterPairs::learn(&lessons[side]));
    let verdicts = |side: usize| {
        let mut unseen = names(pair[side], Named::City, 200..350);
        unseen.retain(|name| !lessons[side].contains(name));
        unseen.iter().map(|name| models[side].score(name) > models[1 - side].score(name)).collect::<Vec<_>>()
    };
    let verdicts = [verdicts(0), verdicts(1)].concat();
    verdicts.iter().filter(|&&right| right).count() as f64 / verdicts.len() as f64
}

#[test]
fn letter_pairs_tell_unrelated_languages_apart_nine_times_in_ten() {
    for number in 0..24 {
        let accuracy = told_apart([&language(2 * number), &language(2 * number + 1)]);
        assert!(accuracy >= 0.9, "pair {number}: {accuracy}");
    }
}

#[test]
fn even_languages_of_one_palette_are_told_apart_nine_times_in_ten_on_average() {
    let palettes = CONTENT.sounds.len();
    let languages: Vec<_> = Language::unrelated(seed(1), &CONTENT).take(2 * palettes).collect();
    let accuracies: Vec<_> =
        (0..palettes).map(|n| told_apart([&languages[n], &languages[n + palettes]])).collect();
    assert!(accuracies.iter().sum::<f64>() >= 0.9 * palettes as f64, "{accuracies:?}");
}

#[test]
fn a_daughter_resembles_its_parent_but_is_not_the_same() {
    for family in families(15).chunks(2) {
        let parent: BTreeMap<_, _> =
            family[1].dictionary(&CONTENT).into_iter().map(|word| (word.meaning, word.text)).collect();
        let daughter = family[0].dictionary(&CONTENT);
        let cognates: Vec<_> =
            daughter.iter().filter_map(|word| Some((parent.get(&word.meaning)?, &word.text))).collect();
        let changed = cognates.iter().filter(|(old, new)| old != new).count();
        let likeness: f64 = cognates.iter().map(|(old, new)| strsim::normalized_levenshtein(old, new)).sum();
        assert!(changed * 5 > cognates.len(), "only {changed} words changed");
        assert!(likeness / cognates.len() as f64 > 0.6, "{cognates:?}");
    }
}

#[test]
fn a_hundred_thousand_names_hold_no_rude_word_even_across_a_join() {
    let mut count = 0;
    for name in families(30).iter().flat_map(|language| names_of_every_kind(language, 120)) {
        let joined = name.text.to_lowercase().replace([' ', '-'], "");
        assert!(!name.text.is_inappropriate() && !joined.is_inappropriate(), "{name:?}");
        let rude = ["ass", "tit", "shit", "cum", "poo", "nig"];
        assert!(!rude.iter().any(|word| joined.contains(word)), "{name:?}");
        count += 1;
    }
    assert!(count >= 100_000);
}

#[test]
fn every_letter_is_in_the_font() {
    let font = FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).unwrap();
    let spellings = CONTENT.sounds.iter().flat_map(|(_, palette)| palette.spellings.values());
    let spelt: String = spellings.map(|ways| ways.get().concat()).collect();
    let mut letters: BTreeSet<_> = spelt.chars().chain(spelt.to_uppercase().chars()).collect();
    for language in families(45) {
        for name in language.dictionary(&CONTENT).into_iter().chain(names(&language, Named::City, 0..10)) {
            letters.extend([name.text.to_uppercase(), name.text, name.meaning].concat().chars());
        }
    }
    letters.retain(|&letter| font.glyph_id(letter).0 == 0);
    assert_eq!(letters, BTreeSet::new());
}

#[test]
fn names_are_short_capitalised_and_have_vowels_enough() {
    for language in families(15) {
        let lengths: Vec<_> =
            names(&language, Named::City, 0..60).iter().map(|name| name.text.chars().count()).collect();
        assert!(lengths.iter().sum::<usize>() <= 8 * lengths.len(), "{lengths:?}");
        for name in names_of_every_kind(&language, 20) {
            let is_consonant = |letter: char| letter.is_ascii_alphabetic() && !"aeiouy".contains(letter);
            let lower = name.text.to_lowercase();
            assert!(lower.split(|letter| !is_consonant(letter)).all(|run| run.len() <= 3), "{name:?}");
            assert!(name.text.starts_with(char::is_uppercase), "{name:?}");
            assert!(!name.text.contains(char::is_numeric), "{name:?}");
            assert!((4..=13).contains(&name.text.chars().count()), "{name:?}");
        }
    }
}

#[test]
fn a_meaning_claims_only_what_is_true_and_usually_claims_something() {
    let mut telling = 0;
    for number in 0..1000 {
        let facts = likely_facts(&CONTENT, Named::City, seed(number));
        let name = language(number / 50).name(&CONTENT, Named::City, &facts, seed(number));
        let words = name.meaning.split(' ').filter_map(|word| CONTENT.words.find(word));
        let claims: Vec<_> =
            words.map(|word| &CONTENT.words[word].facts).filter(|any| !any.is_empty()).collect();
        for any in &claims {
            assert!(any.iter().any(|fact| facts.contains(&fact.as_str())), "{name:?} of {facts:?}");
        }
        telling += usize::from(!claims.is_empty());
    }
    assert!(telling > 700, "{telling}");
}

#[test]
fn two_thousand_alike_cities_all_find_different_names() {
    for language in families(4) {
        let (mut register, mut taken) = (Register::default(), BTreeSet::new());
        for number in 0..2000 {
            let name = register.coin(&language, &CONTENT, Named::City, &["salt", "coast"], seed(number));
            assert!(!name.text.contains(char::is_numeric), "{name:?}");
            assert!(taken.insert(name.text));
        }
    }
}

#[test]
fn a_dozen_cities_of_one_coast_are_seldom_confused() {
    let facts = ["salt", "coast", "hill", "woodland"];
    let confusable = |names: Vec<Name>| {
        let is_alike =
            |a: &str, b: &str| strsim::levenshtein(a, b) < 2 || a.chars().take(4).eq(b.chars().take(4));
        (0..names.len())
            .filter(|&n| names[..n].iter().any(|other| is_alike(&other.text, &names[n].text)))
            .count()
    };
    let (mut by_chance, mut registered) = (0, 0);
    for language in families(15) {
        let mut register = Register::default();
        by_chance +=
            confusable((0..12).map(|n| language.name(&CONTENT, Named::City, &facts, seed(n))).collect());
        registered += confusable(
            (0..12).map(|n| register.coin(&language, &CONTENT, Named::City, &facts, seed(n))).collect(),
        );
    }
    assert!(registered * 10 < by_chance, "{registered} against {by_chance}");
}

#[test]
fn the_same_seed_gives_the_same_language_and_names() {
    assert_eq!(language(5), language(5));
    assert_eq!(names(&language(5), Named::River, 0..20), names(&language(5), Named::River, 0..20));
    assert_ne!(language(5), language(6));
}
