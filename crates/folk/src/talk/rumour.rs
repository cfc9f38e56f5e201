//! What somebody who knows the town will tell for a coin: the most useful thing that the character has not heard.

use super::{
    conversation::{Conversation, topics_of},
    facts::known_in,
    grammar::{Dice, Mouth},
    journal::Journal,
    speaker::Voice,
};
use crate::prelude::*;

/// What is worth paying for, in the order that it is told.
const USEFUL: [Subject; 5] =
    [Subject::Riches, Subject::DearAbroad, Subject::Dungeon, Subject::Guards, Subject::CheapAbroad];

pub fn has_rumour(world: &World, city: CityId) -> bool {
    next_rumour(world, city).is_some()
}

/// Writes it in the journal, and gives its sentence.
pub fn sell_rumour(world: &mut World, city: CityId) -> Option<String> {
    let rumour = next_rumour(world, city)?;
    let (gist, now) = (rumour.gist.clone(), world.clock());
    world.resource_mut::<Journal>().write(now, rumour, None);
    Some(gist)
}

fn next_rumour(world: &World, city: CityId) -> Option<Conversation> {
    let (content, journal) = (world.content(), world.resource::<Journal>());
    let (today, voice) = (world.clock().turn(), Voice::of_town(world, city)?);
    let known = known_in(world, city);
    // One of each kind is told before a second of any.
    let mut useful: Vec<_> = (USEFUL.iter())
        .flat_map(|&subject| known.iter().filter(move |fact| fact.subject == subject).enumerate())
        .collect();
    useful.sort_by_key(|&(place, _)| place);
    useful.into_iter().filter(|(_, fact)| !journal.knows(fact.key(), today)).find_map(|(_, fact)| {
        let fact = &fact.clone().addressed(world);
        let mouth = Mouth { content, fact, voice: &voice };
        let (topic, line) = topics_of(mouth).find_map(|topic| Some((topic, mouth.first(&topic.gist)?)))?;
        let gist = mouth.say(line, &mut Dice(fact.key()));
        let told = Conversation::told(&voice.name, gist, fact.city, fact.at, fact.key());
        Some(Conversation { topic: topic.id.clone(), ..told })
    })
}
