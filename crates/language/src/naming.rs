//! Choosing words that are true of a thing, and making a name of them.

use burgage_content::{Content, schema::Word};
use burgage_grid::{Seed, Stream};
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    Language, Name, Named,
    sounds::syllables,
    spelling::capitalised,
    taste::{is_graceful, is_rude},
};

/// The share of names that honour a person, as in "Toren's Ford". These never run out.
const FOUNDED: f32 = 0.14;
/// After this many refusals the words on offer are at fault, and every attempt honours a person.
const ATTEMPTS_WITH_WORDS: usize = 24;
const ATTEMPTS: usize = 400;
const FEWEST_LETTERS: usize = 4;
/// The weight of the words for the most telling fact. Each later fact has `FADING` times the last.
const TELLING: f32 = 6.0;
const FADING: f32 = 0.7;
/// The weight of all the words that claim nothing, taken together.
const NEUTRAL_DESCRIBERS: f32 = 1.5;
const NEUTRAL_HEADS: f32 = 12.0;

/// A word that may be used, its sounds, and how likely it is.
struct Choice<'a> {
    word: &'a Word,
    root: &'a str,
    weight: f32,
}

impl Language {
    /// A name whose meaning claims nothing but `facts`, which come most telling first.
    ///
    /// A fact is a resource id, a biome id or one of
    /// [`PLACE_FEATURES`](burgage_content::schema::PLACE_FEATURES).
    pub fn name(&self, content: &Content, what: Named, facts: &[&str], seed: Seed) -> Name {
        self.name_unless(content, what, facts, seed, |_| false)
    }

    /// As [`name`](Self::name), but never one whose text `is_refused`.
    pub(crate) fn name_unless(
        &self,
        content: &Content,
        what: Named,
        facts: &[&str],
        seed: Seed,
        mut is_refused: impl FnMut(&str) -> bool,
    ) -> Name {
        let heads = self.choices(content, facts, NEUTRAL_HEADS, |word| word.heads.contains(&what));
        let describers = self.choices(content, facts, NEUTRAL_DESCRIBERS, |word| word.can_describe(what));
        let stream = &mut seed.stream();
        let drafts = (0..ATTEMPTS).filter_map(|attempt| {
            let head = pick(&heads, stream)?;
            let is_founded = attempt >= ATTEMPTS_WITH_WORDS || stream.random::<f32>() < FOUNDED;
            let name = match pick(&describers, stream).filter(|_| !is_founded) {
                Some(describer) if repeats(describer.word, head.word) => return None,
                Some(describer) => self.compound(describer.root, &describer.word.id, head, content),
                None => self.honouring(head, content, stream)?,
            };
            // A limit that varies lets a long name through now and then, and keeps most short.
            let most = most_letters(what) - stream.random_range(0..3) + attempt / ATTEMPTS_WITH_WORDS;
            let letters = name.text.chars().filter(|letter| letter.is_alphabetic()).count();
            (FEWEST_LETTERS..=most).contains(&letters).then_some(name)
        });
        let mut fit = drafts.filter(|name| {
            !is_refused(&name.text) && is_graceful(&name.text) && !is_rude(&name.text, &content.language)
        });
        // Only a mod that forbids nearly every sound, or has no head for this kind of thing, gets a number.
        fit.next().unwrap_or_else(|| Name {
            text: format!("{what:?} {}", seed.below(1_000_000)),
            meaning: format!("Nameless {what:?}"),
        })
    }

    /// The words that fit a role and are true. The words for one fact share its weight.
    fn choices<'a>(
        &'a self,
        content: &'a Content,
        facts: &[&str],
        neutral_weight: f32,
        fits: impl Fn(&Word) -> bool,
    ) -> Vec<Choice<'a>> {
        let mut by_fact: Vec<Vec<Choice>> = (0..=facts.len()).map(|_| Vec::new()).collect();
        for (_, word) in content.words.iter().filter(|(_, word)| fits(word)) {
            let fact = facts.iter().position(|fact| word.facts.iter().any(|needed| needed == fact));
            let Some(group) = fact.or(word.facts.is_empty().then_some(facts.len())) else { continue };
            let Some(root) = self.roots.get(&word.id) else { continue };
            let fondness = 0.3 + self.fondness.branch(&word.id).unit();
            let weight = fondness * fondness * if word.suffix { 3.0 } else { 1.0 };
            by_fact[group].push(Choice { word, root, weight });
        }
        let fading = std::iter::successors(Some(TELLING), |weight| Some(weight * FADING));
        for (group, share) in by_fact.iter_mut().zip(fading.take(facts.len()).chain([neutral_weight])) {
            let total: f32 = group.iter().map(|choice| choice.weight).sum();
            group.iter_mut().for_each(|choice| choice.weight *= share / total);
        }
        by_fact.into_iter().flatten().collect()
    }

    fn honouring(&self, head: &Choice, content: &Content, stream: &mut Stream) -> Option<Name> {
        let founder = self.phonology.coin(if stream.random_ratio(1, 5) { 3 } else { 2 }, stream);
        let written = capitalised(&self.write(&founder));
        (is_graceful(&written) && !is_rude(&written, &content.language))
            .then(|| self.compound(&founder, &format!("{written}'s"), head, content))
    }

    fn compound(&self, root: &str, gloss: &str, head: &Choice, content: &Content) -> Name {
        let is_head_first = self.compounds.head_first && !head.word.suffix;
        let (first, second) = if is_head_first { (head.root, root) } else { (root, head.root) };
        let stands_apart = is_head_first && first.chars().count() > 2 && syllables(second) > 1;
        let write = |word: &str| capitalised(&self.write(word));
        let text = match self.compounds.separator.filter(|_| stands_apart) {
            Some(separator) => format!("{}{separator}{}", write(first), write(second)),
            None => write(&self.phonology.join(first, second, &content.language)),
        };
        Name { text, meaning: format!("{gloss} {}", head.word.id) }
    }
}

fn pick<'a, 'b>(choices: &'a [Choice<'b>], stream: &mut Stream) -> Option<&'a Choice<'b>> {
    choices.choose_weighted(stream, |choice| choice.weight).ok()
}

/// Whether two words say the same thing twice, as "Lake Mere" does.
fn repeats(describer: &Word, head: &Word) -> bool {
    !head.facts.is_empty() && describer.facts == head.facts
}

fn most_letters(what: Named) -> usize {
    match what {
        Named::River | Named::Person | Named::People => 8,
        Named::City | Named::Land | Named::Island | Named::Sea | Named::Family => 9,
        Named::Street | Named::District | Named::Inn => 11,
    }
}
