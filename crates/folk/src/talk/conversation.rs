//! Two people pick something that their town knows, and talk it over.

use burgage_content::schema::{Line, Topic};

use super::{
    fact::Fact,
    facts::known_in,
    grammar::{Dice, Mouth},
    speaker::{Idiom, Voice, companions},
    wear::{LineKey, Wear},
};
use crate::prelude::*;

/// The chances that a conversation begins with greetings, has a second exchange, and ends with farewells.
const GREETS: f32 = 0.4;
const GOES_ON: f32 = 0.6;
const PARTS: f32 = 0.25;
/// How much more people talk of what their own trade makes or uses.
const SHOP_TALK: f32 = 3.0;
/// How much less they talk of what has been heard already.
const STALE: f32 = 0.04;
/// How much an exchange is preferred for adding to what has been told.
const TELLING: f32 = 3.0;
/// The slots that name what is talked of, and so bear repeating.
const THEMES: [&str; 4] = ["good", "name", "place", "temper"];
/// A fact may have too few particulars for any topic, and another is then tried.
const ATTEMPTS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    /// The id of its topic.
    pub topic: String,
    /// The fact in one sentence.
    pub gist: String,
    /// The town that it is about, and the place.
    pub city: CityId,
    pub at: Tile,
    /// Two speakers take turns.
    pub lines: Vec<Utterance>,
    /// The local greetings and oaths in it.
    pub glossary: Vec<Name>,
    pub(super) key: Seed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Utterance {
    /// As in "Ilse the cook".
    pub speaker: String,
    pub text: String,
}

impl Conversation {
    /// One sentence that was told to the character, on no topic.
    pub(super) fn told(speaker: &str, gist: String, city: CityId, at: Tile, key: Seed) -> Self {
        let lines = vec![Utterance { speaker: speaker.to_owned(), text: gist.clone() }];
        Self { topic: String::new(), gist, city, at, lines, glossary: Vec::new(), key }
    }
}

/// What could be heard in a town today, for as long as one cares to listen. It changes nothing.
pub fn overhear(world: &World, city: CityId) -> impl Iterator<Item = Conversation> {
    let (facts, idiom) = (known_in(world, city), Idiom::of(world, city));
    let today = world.clock().turn();
    let seed = world.city(city).map_or_else(Seed::default, |view| view.city.seed.branch("overhear"));
    let (pairs, mut told) = (companions(world, city, seed.with(today.into())), Vec::new());
    let (most_remembered, mut wear) = (facts.len() / 2, Wear::default());
    pairs.into_iter().cycle().zip(0..).map_while(move |(pair, number)| {
        let seed = seed.with(today.into()).with(number);
        let voices = Voice::of_pair(world, pair, idiom.as_ref()?, seed)?;
        let (conversation, said) = converse(world, &facts, &voices, |key| told.contains(&key), &wear, seed)?;
        wear.add(said);
        told.push(conversation.key);
        told.drain(..told.len().saturating_sub(most_remembered));
        Some(conversation)
    })
}

/// Also gives the lines that were used.
pub(super) fn converse(
    world: &World,
    facts: &[Fact],
    voices: &[Voice; 2],
    is_stale: impl Fn(Seed) -> bool,
    wear: &Wear,
    seed: Seed,
) -> Option<(Conversation, Vec<LineKey>)> {
    let (content, dice) = (world.content(), &mut Dice::new(seed.branch("talk")));
    let mut alike = BTreeMap::new();
    facts.iter().for_each(|fact| *alike.entry(fact.subject).or_insert(0.0) += 1.0);
    let mut choices = Vec::new();
    for fact in facts {
        let has_stake =
            voices.iter().any(|voice| ["maker", "user"].iter().any(|mark| voice.has(mark, fact, content)));
        // The facts of one subject share its weight, so that forty prices do not drown one fire.
        let appeal = fact.interest / alike[&fact.subject]
            * if has_stake { SHOP_TALK } else { 1.0 }
            * if is_stale(fact.key()) { STALE } else { 1.0 };
        let addressed = fact.as_if_addressed();
        let mouth = |voice, fact| Mouth { content, fact, voice, wear };
        let [first, second] = voices.each_ref().map(|voice| Mouth {
            content,
            fact: addressed.as_ref().unwrap_or(fact),
            voice,
            wear,
        });
        let weight = |topic: &Topic| {
            topic.weight.get() as f32 * first.best(&topic.opens).min(second.best(&topic.closes))
        };
        choices
            .extend(topics_of(mouth(&voices[0], fact)).map(|topic| ((fact, topic), appeal * weight(topic))));
    }
    (0..ATTEMPTS).find_map(|_| {
        let (fact, topic) = dice.pick(choices.iter().copied())?;
        let fact = &fact.clone().addressed(world);
        let conversation =
            compose(topic, voices.each_ref().map(|voice| Mouth { content, fact, voice, wear }), dice)?;
        Some((conversation, std::mem::take(&mut dice.said)))
    })
}

pub(super) fn topics_of(mouth: Mouth<'_>) -> impl Iterator<Item = &Topic> {
    let topics = mouth.content.topics.iter().map(|(_, topic)| topic);
    topics.filter(move |topic| topic.about == mouth.fact.subject && mouth.meets(&topic.when))
}

fn compose(topic: &Topic, mouths @ [first, second]: [Mouth; 2], dice: &mut Dice) -> Option<Conversation> {
    let Mouth { content, fact, .. } = first;
    let mut script = Vec::new();
    script.extend(manners(&content.talk.greetings, GREETS, mouths, dice));
    script.push(first.choose(&topic.opens, dice)?);
    // Exchanges keep their written order, so that each may be passed over but none comes too early.
    let mut unsaid = &topic.exchanges[..];
    for turn in 0..1 + usize::from(dice.roll().unit() < GOES_ON) {
        let weight = |(remark, answer): &(Line, Line)| {
            novelty(answer, &script, fact) * second.appeal(remark) * first.appeal(answer)
        };
        let weights = unsaid.iter().map(weight).enumerate();
        let Some(place) = dice.pick(weights.filter(|&(_, weight)| turn == 0 || weight >= 1.0)) else { break };
        script.extend([&unsaid[place].0, &unsaid[place].1]);
        unsaid = &unsaid[place + 1..];
    }
    script.push(second.choose(&topic.closes, dice)?);
    script.extend(manners(&content.talk.partings, PARTS, mouths, dice));

    let spoken = script.into_iter().zip(mouths.into_iter().cycle());
    let lines: Vec<_> = spoken
        .map(|(line, mouth)| Utterance { speaker: mouth.voice.name.clone(), text: mouth.say(line, dice) })
        .collect();
    let is_used = |saying: &&Name| lines.iter().any(|line| line.text.contains(&saying.text));
    Some(Conversation {
        topic: topic.id.clone(),
        gist: first.say(first.first(&topic.gist)?, dice),
        city: fact.city,
        at: fact.at,
        glossary: first.voice.sayings.iter().filter(is_used).cloned().collect(),
        lines,
        key: fact.key(),
    })
}

fn manners<'a>(
    pairs: &'a [(Line, Line)],
    chance: f32,
    [first, second]: [Mouth; 2],
    dice: &mut Dice,
) -> Vec<&'a Line> {
    let weighted = pairs
        .iter()
        .map(|(line, answer)| (vec![line, answer], first.appeal(line) * second.appeal(answer)))
        .filter(|&(_, weight)| weight >= 1.0);
    if dice.roll().unit() < chance { dice.pick(weighted).unwrap_or_default() } else { Vec::new() }
}

/// Weighs an answer by what it adds, so that nobody asks for what they have just been told.
fn novelty(answer: &Line, script: &[&Line], fact: &Fact) -> f32 {
    let told: Vec<_> = script.iter().flat_map(|line| particulars(line, fact)).collect();
    let (old, new): (Vec<_>, Vec<_>) = particulars(answer, fact).partition(|slot| told.contains(slot));
    match (old.is_empty(), new.is_empty()) {
        (true, true) => 1.0,
        (true, false) => TELLING,
        (false, _) => 0.0,
    }
}

fn particulars<'a>(line: &'a Line, fact: &'a Fact) -> impl Iterator<Item = &'a str> {
    line.template.slots().filter(|slot| fact.has(slot) && !THEMES.contains(slot))
}
