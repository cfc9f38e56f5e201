//! Telling the character something that they have not heard: the most useful thing for a coin, or the news for nothing.

use super::{
    conversation::{Conversation, topics_of},
    fact::Fact,
    facts::known_in,
    grammar::{Dice, Mouth},
    journal::Journal,
    speaker::Voice,
};
use crate::prelude::*;

/// What is worth paying for, in the order that it is told.
const USEFUL: [Subject; 5] =
    [Subject::Riches, Subject::DearAbroad, Subject::Dungeon, Subject::Guards, Subject::CheapAbroad];

/// What counts as news though it has no date.
const GOSSIP: [Subject; 3] = [Subject::Courting, Subject::Squabble, Subject::Newborn];

pub fn has_rumour(world: &World, city: CityId) -> bool {
    next_rumour(world, city).is_some()
}

/// Writes it in the journal, and gives its sentence.
pub fn sell_rumour(world: &mut World, city: CityId) -> Option<String> {
    Some(keep(world, next_rumour(world, city)?))
}

/// The same for the most talked-of event or gossip. People differ in what comes to mind first.
pub fn tell_news(world: &mut World, city: CityId, teller: &str) -> Option<String> {
    let mut known = known_in(world, city);
    known.retain(|fact| fact.has("here") || fact.has("fresh") || GOSSIP.contains(&fact.subject));
    let salience = |fact: &Fact| fact.interest * (0.5 + fact.key().branch(teller).unit());
    known.sort_by(|a, b| salience(b).total_cmp(&salience(a)));
    let mut news = first_unheard(world, city, &known)?;
    teller.clone_into(&mut news.lines[0].speaker);
    Some(keep(world, news))
}

fn keep(world: &mut World, told: Conversation) -> String {
    let (gist, now) = (told.gist.clone(), world.clock());
    world.resource_mut::<Journal>().write(now, told, None);
    gist
}

fn next_rumour(world: &World, city: CityId) -> Option<Conversation> {
    let known = known_in(world, city);
    // One of each kind is told before a second of any.
    let mut useful: Vec<_> = (USEFUL.iter())
        .flat_map(|&subject| known.iter().filter(move |fact| fact.subject == subject).enumerate())
        .collect();
    useful.sort_by_key(|&(place, _)| place);
    first_unheard(world, city, useful.into_iter().map(|(_, fact)| fact))
}

fn first_unheard<'f>(
    world: &World,
    city: CityId,
    facts: impl IntoIterator<Item = &'f Fact>,
) -> Option<Conversation> {
    let (content, journal) = (world.content(), world.resource::<Journal>());
    let (today, voice) = (world.clock().turn(), Voice::of_town(world, city)?);
    facts.into_iter().filter(|fact| !journal.knows(fact.key(), today)).find_map(|fact| {
        let fact = &fact.clone().addressed(world);
        let mouth = Mouth { content, fact, voice: &voice, wear: &journal.wear };
        let (topic, line) = topics_of(mouth).find_map(|topic| Some((topic, mouth.first(&topic.gist)?)))?;
        let gist = mouth.say(line, &mut Dice::new(fact.key()));
        let told = Conversation::told(&voice.name, gist, fact.city, fact.at, fact.key());
        Some(Conversation { topic: topic.id.clone(), ..told })
    })
}
