//! What a speaker brings to a line: trade, mood, means, and who the listener is to them.

use burgage_content::schema::Amount;
use burgage_economy::town;
use burgage_history::season;
use burgage_language::Named;

use super::fact::Fact;
use crate::{
    people::{Job, Person, PersonId, Sex, Temper, Tie, people, person, residents, tie, workers},
    prelude::*,
};

/// Anybody younger has other things to talk about.
const GROWN: u32 = 15;
const OLD: u32 = 58;
/// In hours.
const MORNING: std::ops::Range<u32> = 4..9;
const EVENING: std::ops::Range<u32> = 18..24;
/// How many of a town's people are asked for a companion, when nobody is there to listen.
const MOST_ASKED: u64 = 160;
/// Everybody has one of these ways of speaking, by their name.
const MANNERS: [&str; 5] = ["blunt", "pious", "nosy", "grand", "wry"];

/// The slots for a language's sayings, and which kind each takes.
const SAYINGS: [(&str, Named); 3] =
    [("greeting", Named::Greeting), ("farewell", Named::Farewell), ("oath", Named::Oath)];

/// The greetings, farewells and oaths of one town.
pub(super) struct Idiom([Vec<Name>; 3]);

impl Idiom {
    pub(super) fn of(world: &World, city: CityId) -> Option<Self> {
        let (content, atlas) = (world.content(), world.atlas());
        let language = &atlas.cultures[atlas.sites.get(city.index())?.culture.index()].language;
        Some(Self(SAYINGS.map(|(_, what)| language.sayings(content, what))))
    }
}

#[derive(Clone)]
pub(super) struct Voice {
    pub(super) name: String,
    pub(super) sayings: Vec<Name>,
    workplace: Option<Id<BuildingKind>>,
    slots: Vec<(&'static str, String)>,
    marks: Vec<&'static str>,
}

impl Voice {
    /// Nobody in particular.
    pub(super) fn of_town(world: &World, city: CityId) -> Option<Self> {
        let (steward, clock) = (world.city(city)?.steward, world.clock());
        let town = world.atlas().site(city).name.text.clone();
        let (hour, season) = (clock.second / 3600, season(clock.turn()));
        let times =
            [(season, true), ("morning", MORNING.contains(&hour)), ("evening", EVENING.contains(&hour))];
        Some(Self {
            name: format!("Tavern talk in {town}"),
            sayings: Vec::new(),
            workplace: None,
            slots: vec![("town", town), ("steward", steward.name.clone()), ("season", season.to_owned())],
            marks: holding(times).collect(),
        })
    }

    fn with_sayings(mut self, idiom: &Idiom, seed: Seed) -> Option<Self> {
        for ((slot, _), sayings) in SAYINGS.into_iter().zip(&idiom.0) {
            let saying = sayings.get(seed.branch(slot).below(sayings.len()))?;
            self.slots.push((slot, saying.text.clone()));
            self.sayings.push(saying.clone());
        }
        Some(self)
    }

    pub(super) fn of_pair(
        world: &World,
        [a, b]: [PersonId; 2],
        idiom: &Idiom,
        seed: Seed,
    ) -> Option<[Self; 2]> {
        let common = Self::of_town(world, a.city)?.with_sayings(idiom, seed)?;
        let (a, b) = (person(world, a)?, person(world, b)?);
        Some([(&a, &b), (&b, &a)].map(|(speaker, listener)| {
            common.clone().of_person(world, speaker).towards(world, speaker, listener)
        }))
    }

    /// Somebody who speaks to the character, with a mark for how they regard them and what they have to tell.
    pub(super) fn to_a_stranger(
        world: &World,
        id: PersonId,
        regard: Option<&'static str>,
        answer: &str,
        seed: Seed,
    ) -> Option<Self> {
        let common = Self::of_town(world, id.city)?.with_sayings(&Idiom::of(world, id.city)?, seed)?;
        let mut voice = common.of_person(world, &person(world, id)?);
        voice.marks.extend(regard.into_iter().chain(["stranger"]));
        voice.slots.push(("answer", answer.to_owned()));
        Some(voice)
    }

    fn of_person(mut self, world: &World, speaker: &Person) -> Self {
        let building = |id| town(world, speaker.id.city)?.building(id?);
        let (wealth, nature) =
            (building(speaker.home).map_or(0, |home| home.wealth), Seed::from_text(&speaker.name.text));
        let mood = match speaker.mood.temper {
            Temper::Cheerful => Some("glad"),
            Temper::Content => None,
            Temper::Worried => Some("worried"),
            Temper::Bitter => Some(nature.pick(["glum", "cross"])),
        };
        let (is_old, is_builder) = (speaker.age >= OLD, matches!(speaker.job, Job::Builder(_)));
        let lot = [("old", is_old), ("poor", wealth == 0), ("rich", wealth == 3), ("builder", is_builder)];
        self.marks.extend(holding(lot).chain(mood).chain([nature.with(0).pick(MANNERS)]));
        self.slots.extend(trade_of(speaker).map(|trade| ("trade", trade)));
        let workplace = building(speaker.job.workplace()).map(|it| it.kind);
        Self { name: speaker.titled(), workplace, ..self }
    }

    fn towards(mut self, world: &World, speaker: &Person, listener: &Person) -> Self {
        let tie = tie(world, speaker.id, listener.id);
        self.marks.push(match tie {
            Tie::Spouse => "spouse",
            Tie::Child => "parent",
            Tie::Parent => "offspring",
            Tie::Sibling | Tie::Kin => "kin",
            Tie::Workmate => "workmate",
            Tie::Neighbour => "neighbour",
            Tie::Housemate => "housemate",
            Tie::Stranger => "stranger",
        });
        let you = match (tie, listener.sex) {
            (Tie::Parent, Sex::Female) => "Mother",
            (Tie::Parent, Sex::Male) => "Father",
            _ => &listener.name.text,
        };
        self.slots.push(("you", you.to_owned()));
        self.slots.extend(trade_of(listener).map(|trade| ("your_trade", trade)));
        self
    }

    pub(super) fn slot(&self, name: &str) -> Option<&str> {
        self.slots.iter().find(|(slot, _)| *slot == name).map(|(_, text)| text.as_str())
    }

    /// Whether a condition holds of this speaker, when talking of a fact.
    pub(super) fn has(&self, condition: &str, fact: &Fact, content: &Content) -> bool {
        let workplace = self.workplace.map(|kind| &content.buildings[kind]);
        let lists = |goods: &[(Id<Good>, Amount)]| goods.iter().any(|&(good, _)| Some(good) == fact.good);
        match (condition, condition.strip_prefix("at ")) {
            // Of a fact about a kind of workplace, only those who work at one.
            ("maker", _) if fact.kind.is_some() => self.workplace == fact.kind,
            ("maker", _) => workplace.is_some_and(|kind| lists(&kind.makes)),
            ("user", _) => workplace.is_some_and(|kind| lists(&kind.uses)),
            (_, Some(id)) => workplace.is_some_and(|kind| kind.id == id),
            _ => self.marks.contains(&condition) || self.slot(condition).is_some(),
        }
    }
}

fn trade_of(person: &Person) -> Option<String> {
    matches!(person.job, Job::Post(..) | Job::Builder(_)).then(|| person.trade.clone())
}

fn holding<const N: usize>(marks: [(&'static str, bool); N]) -> impl Iterator<Item = &'static str> {
    marks.into_iter().filter_map(|(mark, holds)| holds.then_some(mark))
}

pub(super) fn is_grown(world: &World, id: PersonId) -> bool {
    person(world, id).is_some_and(|person| person.age >= GROWN)
}

/// Some grown people of a town, each with somebody from their home, their work or the street.
pub(super) fn companions(world: &World, city: CityId, seed: Seed) -> Vec<[PersonId; 2]> {
    let people = people(world, city);
    let any = |among: &[PersonId], seed: Seed| among.get(seed.below(among.len())).copied();
    let pairs = (0..MOST_ASKED).map(|number| seed.with(number)).filter_map(|seed| {
        let first = person(world, any(&people, seed)?).filter(|person| person.age >= GROWN)?;
        let circle = match seed.branch("where").below(3) {
            0 => first.home.map(|home| residents(world, city, home)),
            1 => first.job.workplace().map(|place| workers(world, city, place)),
            _ => None,
        };
        let second = any(circle.as_ref().unwrap_or(&people), seed.branch("with"))?;
        (second != first.id && is_grown(world, second)).then_some([first.id, second])
    });
    pairs.collect()
}
