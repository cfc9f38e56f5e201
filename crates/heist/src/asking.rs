//! Speaking to people. Each answers from what they know, and by how they regard the character.

mod answers;

use burgage_actors::walls_between;
use burgage_folk::{
    Attitude, Journal, Person, Register, meet, person, reply, tell_news, townsfolk, townsfolk_figures,
};
use burgage_text::capitalised;

use self::answers::{Answer, notables};
use crate::{
    action::{CharacterAction, Question, Sought},
    character::{Character, Thief, is_sneaking, pay, position, rank},
    deeds::{DeedKind, did},
    guards::{GRUDGE, home_at, is_alarm, is_private},
    marks::seats,
    notices::tell,
    offer::Offer,
    prelude::*,
    prices::see_prices,
    refusal::Refusal,
    regard::Reputation,
    roads::{Traveller, travellers},
    sight::Memory,
};

/// In tiles.
const SPEAKING_DISTANCE: i32 = 2;
/// The days for which a coin is remembered.
const GRATITUDE: u32 = 30;
/// The rank of charm at which strangers are friendly.
const WINNING: u8 = 4;
/// The steps for which somebody stays after they have been spoken to.
const LINGER: u16 = 4;

enum Somebody {
    Local(Entity, Box<Person>),
    Wayfarer(Traveller),
}

/// Somebody who can be spoken to, as the screen shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Interlocutor {
    pub name: String,
    pub dress: Dress,
    pub look: u8,
    pub attitude: Attitude,
    /// Each with its words.
    pub questions: Vec<(String, Question)>,
}

fn can_speak_to(world: &World, here: Spot, at: Spot) -> bool {
    at.floor == here.floor
        && at.steps_to(here) <= SPEAKING_DISTANCE
        && walls_between(tile_map(world), here, at) == 0
}

impl Somebody {
    fn at(world: &World, at: Spot) -> Option<Self> {
        let here = position(world).ok().filter(|&here| can_speak_to(world, here, at))?;
        match townsfolk(world).into_iter().find(|it| it.position.at == at && it.pose.is_awake()) {
            Some(it) => Some(Self::Local(it.entity, Box::new(person(world, *it.id)?))),
            None => travellers(world, here).into_iter().find(|it| it.at == at).map(Self::Wayfarer),
        }
    }

    fn name(&self, world: &World) -> String {
        match self {
            Self::Local(_, person) => person.titled(),
            Self::Wayfarer(traveller) => traveller.name(world),
        }
    }
}

fn attitude(world: &World, person: &Person) -> Attitude {
    let (here, now) = (world.resource::<Character>().at(), world.clock());
    let known = Register::of(world).acquaintance(person.id);
    let is_within = |days, then: Option<u32>| then.is_some_and(|then| now.turn().saturating_sub(then) < days);
    let is_liked =
        world.resource::<Reputation>().is_liked_at(here, world) || rank(world, Attribute::Charm) >= WINNING;
    match () {
        () if is_within(GRUDGE, known.and_then(|it| it.wronged())) => Attitude::Wronged,
        () if is_within(GRATITUDE, known.and_then(|it| it.obliged)) => Attitude::Friendly,
        () if is_private(world, here) || world.resource::<Thief>().is_sought(person.id.city, now) => {
            Attitude::Wary
        }
        () if is_liked => Attitude::Friendly,
        () if home_at(here, world).is_some() => Attitude::Wary,
        () => Attitude::Civil,
    }
}

/// `None` if nobody is there, or they are too far off.
pub fn interlocutor(world: &World, at: Spot) -> Option<Interlocutor> {
    let somebody = Somebody::at(world, at)?;
    let (name, mut questions) = (
        capitalised(&somebody.name(world)),
        vec![
            ("Any news?".to_owned(), Question::News),
            ("What sells well, and where?".to_owned(), Question::Prices),
        ],
    );
    let Somebody::Local(_, person) = &somebody else {
        let Somebody::Wayfarer(traveller) = somebody else { return None };
        let Figure { dress, look, .. } = traveller.figure();
        questions.push(("Where does this road lead?".to_owned(), Question::Way(Sought::Market)));
        return Some(Interlocutor { name, dress, look, attitude: Attitude::Civil, questions });
    };
    let (city, content) = (person.id.city, world.content());
    questions.push((format!("Give {} coin, to make a friend", content.gold.tavern.tip), Question::Tip));
    let places = [
        (Sought::Inn, "an inn"),
        (Sought::Fence, "somebody who asks no questions"),
        (Sought::Market, "the market"),
        (Sought::Shrine, "a family in need"),
    ];
    questions.extend(places.map(|(sought, words)| (capitalised(words), Question::Way(sought))));
    questions
        .extend(notables(world, city).into_iter().map(|id| (world.cast()[id].name(), Question::Person(id))));
    questions.extend(seats(world, city).map(|(family, seat)| {
        (
            format!("{}'s {}", family.surname.text, content.buildings[seat.kind].spoken()),
            Question::House(seat.id),
        )
    }));

    let Figure { dress, look, .. } = townsfolk_figures(world).into_iter().find(|it| it.who == person.id)?;
    Some(Interlocutor { name, dress, look, attitude: attitude(world, person), questions })
}

/// To whoever is nearest, and of those whoever the character faces.
pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    if is_sneaking(world) || is_alarm(world) {
        return;
    }
    let ahead = here.step(world.resource::<Character>().facing);
    let locals = townsfolk(world).into_iter().filter(|it| it.pose.is_awake()).map(|it| it.position.at);
    let near = locals
        .chain(travellers(world, here).into_iter().map(|it| it.at))
        .filter(|&at| can_speak_to(world, here, at));
    let Some(at) = near.min_by_key(|&at| (at.steps_to(here), at != ahead)) else { return };
    offers.extend(Somebody::at(world, at).map(|it| {
        Offer::new(
            format!("Talk to {}", it.name(world)),
            "",
            at,
            CharacterAction::Ask(at, Question::Greeting),
        )
    }));
}

/// It takes no time.
pub(crate) fn ask(world: &mut World, at: Spot, question: Question, content: &Content) -> Result<(), Refusal> {
    let (here, somebody) = (position(world)?, Somebody::at(world, at).ok_or(Refusal::NobodyThere)?);
    let name = capitalised(&somebody.name(world));
    let said = match somebody {
        Somebody::Wayfarer(traveller) => ask_traveller(world, traveller, question, &name),
        Somebody::Local(entity, person) => {
            let said = ask_local(world, &person, question, content)?;
            world.trigger(Detain { entity, towards: here, steps: LINGER });
            said
        }
    };
    world.resource_mut::<Character>().face(at);
    did(world, at, DeedKind::Asked);
    tell(world, format!("{name}: \u{201c}{said}\u{201d}"));
    Ok(())
}

fn ask_local(
    world: &mut World,
    person: &Person,
    question: Question,
    content: &Content,
) -> Result<String, Refusal> {
    let (replies, today, attitude) = (&content.talk.replies, world.clock().turn(), attitude(world, person));
    let (lines, answer) = match question {
        _ if attitude == Attitude::Wronged => {
            return Ok(reply(world, person.id, attitude, &replies.refuse, ""));
        }
        Question::Greeting => return Ok(reply(world, person.id, attitude, &replies.hello, "")),
        Question::Tip => {
            pay(world, person.id.city, content.gold.tavern.tip.get().into())?;
            meet(world, person.id).into_iter().for_each(|known| known.obliged = Some(today));
            return Ok(reply(world, person.id, Attitude::Friendly, &replies.thanks, ""));
        }
        Question::News => (
            &replies.news,
            tell_news(world, person.id.city, &person.titled())
                .map_or(Answer::Unknown, |news| Answer::Told(news, None)),
        ),
        Question::Prices => (&replies.prices, answers::prices(world, person)),
        Question::Way(sought) => (&replies.way, answers::way(world, person.id.city, sought, attitude)),
        Question::Person(id) => (&replies.person, answers::about_person(world, person.id.city, id, attitude)),
        Question::House(id) => (&replies.house, answers::about_house(world, person, id, attitude)),
    };
    Ok(match answer {
        Answer::Unknown => reply(world, person.id, attitude, &replies.unknown, ""),
        Answer::Withheld => reply(world, person.id, attitude, &replies.withheld, ""),
        Answer::Told(text, about) => {
            if let Some(at) = about {
                if matches!(question, Question::Way(_)) {
                    world.resource_mut::<Memory>().note(at.into());
                }
                world.resource_scope(|world, mut journal: Mut<Journal>| {
                    journal.note(world, &person.titled(), text.clone(), at)
                });
            }
            reply(world, person.id, attitude, lines, &text)
        }
    })
}

/// They know the town that they have come from.
fn ask_traveller(world: &mut World, traveller: Traveller, question: Question, name: &str) -> String {
    let [from, to] = [traveller.from, traveller.to].map(|city| world.atlas().site(city).clone());
    let way = |site: &burgage_atlas::CitySite| {
        format!("{} is {}", site.name.text, answers::bearing(traveller.at.tile, site.centre))
    };
    match question {
        Question::Greeting => traveller
            .seed
            .pick([
                "Good road to you.",
                "Is it far, where you came from?",
                "I have nothing worth taking.",
                "My feet would like a word with whoever laid this road.",
            ])
            .to_owned(),
        Question::News => tell_news(world, traveller.from, name)
            .unwrap_or_else(|| "Nothing that you will not have heard.".to_owned()),
        Question::Prices => {
            see_prices(world, traveller.from);
            answers::dearest(world, traveller.from)
                .unwrap_or_else(|| "I kept my hands in my pockets.".to_owned())
        }
        Question::Way(_) => format!("{}, and {}.", way(&to), way(&from)),
        Question::Person(_) | Question::House(_) | Question::Tip => "I am a stranger here myself.".to_owned(),
    }
}
