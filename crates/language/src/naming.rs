//! Choosing words that are true of a thing, and making a name of them.

use burgage_content::{Content, schema::Word};
use burgage_grid::{Seed, Stream};
use burgage_text::capitalised;
use rand::{RngExt, seq::IndexedRandom};

use crate::{
    Language, Name, Named,
    name_filter::{is_graceful, is_rude},
    sounds::syllables,
};

/// The share of names that honour a person, as in "Toren's Ford". Such names never run out, as people are invented.
const FOUNDED: f32 = 0.14;
/// After this many refused names, every attempt is named after a person.
pub(crate) const ATTEMPTS_WITH_WORDS: usize = 24;
pub(crate) const ATTEMPTS: usize = 400;
const FEWEST_LETTERS: usize = 4;
/// The weight of the words for the first fact. Each later fact has `FADING` times the one before.
const TELLING: f32 = 6.0;
const FADING: f32 = 0.7;
/// The total weight of the words that need no fact.
const NEUTRAL_DESCRIBERS: f32 = 1.5;
const NEUTRAL_HEADS: f32 = 12.0;
const SAYINGS: usize = 3;

struct Choice<'a> {
    word: &'a Word,
    weight: f32,
}

/// The words that a name of one thing may be made from.
pub(crate) struct Vocabulary<'a> {
    what: Named,
    heads: Vec<Choice<'a>>,
    describers: Vec<Choice<'a>>,
}

impl Language {
    /// A name whose meaning uses only `facts`, which come most distinctive first.
    ///
    /// A fact is the id of a resource, a biome, a building or a district, or one of the `PLACE_FEATURES` in
    /// the content's `schema/language.rs`. A street needs one of the `STREET_FEATURES`, which decides its head.
    pub fn name(&self, content: &Content, what: Named, facts: &[&str], seed: Seed) -> Name {
        self.name_unless(content, what, facts, seed, |_| false)
    }

    /// A given name that is only a sound. There are far more of these than of names with a meaning.
    pub fn plain_name(&self, content: &Content, seed: Seed) -> Option<Name> {
        let stream = &mut seed.stream();
        let mut drafts = (0..ATTEMPTS_WITH_WORDS).map(|_| {
            capitalised(
                &self.write(&self.phonology.coin(if stream.random_ratio(1, 3) { 3 } else { 2 }, stream)),
            )
        });
        let text = drafts.find(|text| {
            (FEWEST_LETTERS..=most_letters(Named::Person)).contains(&text.chars().count())
                && is_graceful(text)
                && !is_rude(text, &content.language)
        })?;
        Some(Name { text, meaning: String::new() })
    }

    /// The name that says just these two words. Without a describer, it honours a person.
    pub fn translate(&self, content: &Content, describer: Option<&Word>, head: &Word, seed: Seed) -> Name {
        let stream = &mut seed.stream();

        let mut drafts = (0..ATTEMPTS).filter_map(|attempt| match describer {
            Some(word) if attempt == 0 => Some(self.compound(&self.root(word), &word.id, head, content)),
            // If the two words make a bad compound, another root with the same meaning is used.
            Some(word) => Some(self.compound(&self.phonology.coin_root(stream), &word.id, head, content)),
            None => self.honouring(head, content, stream),
        });
        drafts.find(|name| is_fit(name, content)).unwrap_or_else(|| {
            let meaning = format!("{} {}", describer.map_or("Old", |word| &word.id), head.id);
            Name { text: meaning.clone(), meaning }
        })
    }

    /// The few greetings, farewells or oaths that everybody who speaks the language knows.
    pub fn sayings(&self, content: &Content, what: Named) -> Vec<Name> {
        let mut sayings: Vec<Name> = Vec::new();
        for number in 0..SAYINGS {
            let seed = self.fondness.branch("sayings").with(what as u64).with(number as u64);
            let is_known = |text: &str| sayings.iter().any(|saying| saying.text == text);
            sayings.push(self.name_unless(content, what, &[], seed, is_known));
        }
        sayings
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
        let (vocabulary, stream) = (self.vocabulary(content, what, facts), &mut seed.stream());
        let drafts = (0..ATTEMPTS).filter_map(|attempt| self.draft(&vocabulary, attempt, content, stream));
        let mut fit = drafts.filter(|name| !is_refused(&name.text) && is_fit(name, content));
        // Falls back to a number, which happens only if a mod forbids nearly every sound or has no head for this kind.
        fit.next().unwrap_or_else(|| Name {
            text: format!("{what:?} {}", seed.below(1_000_000)),
            meaning: format!("Nameless {what:?}"),
        })
    }

    pub(crate) fn vocabulary<'a>(
        &'a self,
        content: &'a Content,
        what: Named,
        facts: &[&str],
    ) -> Vocabulary<'a> {
        Vocabulary {
            what,
            heads: self.choices(content, facts, NEUTRAL_HEADS, |word| word.heads.contains(&what)),
            describers: self.choices(content, facts, NEUTRAL_DESCRIBERS, |word| word.can_describe(what)),
        }
    }

    /// One try at a name, which may not be [fit](is_fit). Later attempts honour people, and may be longer.
    pub(crate) fn draft(
        &self,
        &Vocabulary { what, ref heads, ref describers }: &Vocabulary,
        attempt: usize,
        content: &Content,
        stream: &mut Stream,
    ) -> Option<Name> {
        let head = pick(heads, stream)?;
        let is_founded = attempt >= ATTEMPTS_WITH_WORDS || stream.random::<f32>() < founded(what);
        let name = match pick(describers, stream).filter(|_| !is_founded) {
            Some(word) if repeats(word, head) => return None,
            Some(word) => self.compound(&self.root(word), &word.id, head, content),
            None => self.honouring(head, content, stream)?,
        };
        // A limit that varies lets a long name through now and then, and keeps most short.
        let most = most_letters(what) - stream.random_range(0..3) + attempt / ATTEMPTS_WITH_WORDS;
        let letters = name.text.chars().filter(|letter| letter.is_alphabetic()).count();
        (FEWEST_LETTERS..=most).contains(&letters).then_some(name)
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
            let fondness = 0.3 + self.fondness.branch(&word.id).unit();
            let weight = fondness * fondness * if word.suffix { 3.0 } else { 1.0 };
            by_fact[group].push(Choice { word, weight });
        }
        let fading = std::iter::successors(Some(TELLING), |weight| Some(weight * FADING));
        for (group, share) in by_fact.iter_mut().zip(fading.take(facts.len()).chain([neutral_weight])) {
            let total: f32 = group.iter().map(|choice| choice.weight).sum();
            group.iter_mut().for_each(|choice| choice.weight *= share / total);
        }
        by_fact.into_iter().flatten().collect()
    }

    fn honouring(&self, head: &Word, content: &Content, stream: &mut Stream) -> Option<Name> {
        let founder = self.phonology.coin(if stream.random_ratio(1, 5) { 3 } else { 2 }, stream);
        let written = capitalised(&self.write(&founder));
        (is_graceful(&written) && !is_rude(&written, &content.language))
            .then(|| self.compound(&founder, &format!("{written}'s"), head, content))
    }

    fn compound(&self, root: &str, gloss: &str, head: &Word, content: &Content) -> Name {
        let (is_head_first, head_root) = (self.compounds.head_first && !head.suffix, self.root(head));
        let (first, second) = if is_head_first { (&*head_root, root) } else { (root, &*head_root) };
        let stands_apart = is_head_first && first.chars().count() > 2 && syllables(second) > 1;
        let write = |word: &str| capitalised(&self.write(word));
        let text = match self.compounds.separator.filter(|_| stands_apart) {
            Some(separator) => format!("{}{separator}{}", write(first), write(second)),
            None => write(&self.phonology.join(first, second, &content.language)),
        };
        Name { text, meaning: format!("{gloss} {}", head.id) }
    }
}

/// A few random facts that a thing of this kind could be named for. One is drawn from the facts of its head words.
pub fn likely_facts(content: &Content, what: Named, seed: Seed) -> Vec<&str> {
    let facts_of = |fits: &dyn Fn(&Word) -> bool| -> Vec<&str> {
        let words = content.words.iter().filter(|(_, word)| fits(word));
        words.flat_map(|(_, word)| &word.facts).map(String::as_str).collect()
    };
    let (describing, heading) =
        (facts_of(&|word| word.can_describe(what)), facts_of(&|word| word.heads.contains(&what)));
    let lists = [&describing, &describing, &describing, &heading].into_iter().zip(0..);
    lists.filter_map(|(facts, draw)| facts.get(seed.with(draw).below(facts.len())).copied()).collect()
}

pub(crate) fn is_fit(name: &Name, content: &Content) -> bool {
    is_graceful(&name.text) && !is_rude(&name.text, &content.language)
}

fn pick<'a>(choices: &[Choice<'a>], stream: &mut Stream) -> Option<&'a Word> {
    choices.choose_weighted(stream, |choice| choice.weight).ok().map(|choice| choice.word)
}

/// Whether two words say the same thing twice, as "Lake Mere" does.
fn repeats(describer: &Word, head: &Word) -> bool {
    !head.facts.is_empty() && describer.facts == head.facts
}

fn founded(what: Named) -> f32 {
    if matches!(what, Named::Greeting | Named::Farewell) { 0.0 } else { FOUNDED }
}

fn most_letters(what: Named) -> usize {
    match what {
        Named::River | Named::Person | Named::People => 8,
        Named::City | Named::Land | Named::Island | Named::Sea | Named::Family => 9,
        Named::Range | Named::Forest | Named::Bay | Named::Cape => 9,
        Named::Street | Named::District | Named::Inn => 11,
        Named::Greeting | Named::Farewell | Named::Oath => 10,
    }
}
