//! What a speaker brings to a line: trade, mood, means, and who the listener is to them.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id,
    schema::{Amount, BuildingKind, Good},
};
use burgage_grid::Seed;
use burgage_language::{Name, Named};

use super::{english::season, fact::Fact};
use crate::{
    Catalog, Clock, Geography,
    folk::{self, Job, Person, PersonId, Sex, Temper, Tie},
    town,
    view::city_view,
};

/// Anybody younger has other things to talk about.
const GROWN: u32 = 15;
const OLD: u32 = 58;
/// In hours.
const MORNING: std::ops::Range<u32> = 4..9;
const EVENING: std::ops::Range<u32> = 18..24;
/// How many of a town's people are asked for a companion, when nobody is there to listen.
const MOST_ASKED: u64 = 160;

/// The slots for a language's sayings, and which kind each takes.
const SAYINGS: [(&str, Named); 3] =
    [("greeting", Named::Greeting), ("farewell", Named::Farewell), ("oath", Named::Oath)];

/// The greetings, farewells and oaths of one town.
pub(super) struct Idiom([Vec<Name>; 3]);

impl Idiom {
    pub(super) fn of(world: &World, city: CityId) -> Option<Self> {
        let (content, atlas) = (&world.resource::<Catalog>().0, world.resource::<Geography>().atlas());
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
        let (steward, clock) = (city_view(world, city)?.steward, world.resource::<Clock>());
        let town = world.resource::<Geography>().atlas().site(city).name.text.clone();
        let (hour, season) = (clock.second / 3600, season(clock.turn));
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

    pub(super) fn of_pair(
        world: &World,
        [a, b]: [PersonId; 2],
        idiom: &Idiom,
        seed: Seed,
    ) -> Option<[Self; 2]> {
        let mut common = Self::of_town(world, a.city)?;
        for ((slot, _), sayings) in SAYINGS.into_iter().zip(&idiom.0) {
            let saying = sayings.get(seed.branch(slot).below(sayings.len()))?;
            common.slots.push((slot, saying.text.clone()));
            common.sayings.push(saying.clone());
        }
        let (a, b) = (folk::person(world, a)?, folk::person(world, b)?);
        Some([common.clone().of_person(world, &a, &b), common.of_person(world, &b, &a)])
    }

    fn of_person(mut self, world: &World, speaker: &Person, listener: &Person) -> Self {
        let building = |id| town(world, speaker.id.city)?.building(id?);
        let wealth = building(speaker.home).map_or(0, |home| home.wealth);
        let tie = folk::tie(world, speaker.id, listener.id);
        let mood = match speaker.mood.temper {
            Temper::Cheerful => Some("glad"),
            Temper::Content => None,
            Temper::Worried => Some("worried"),
            // Hard times take each person in one way or the other.
            Temper::Bitter => Some(["glum", "cross"][Seed::from_text(&speaker.name.text).below(2)]),
        };
        let relation = match tie {
            Tie::Spouse => "spouse",
            Tie::Child => "parent",
            Tie::Parent => "offspring",
            Tie::Sibling | Tie::Kin => "kin",
            Tie::Workmate => "workmate",
            Tie::Neighbour => "neighbour",
            Tie::Housemate => "housemate",
            Tie::Stranger => "stranger",
        };
        let is_builder = matches!(speaker.job, Job::Builder(_));
        let lot = [
            ("old", speaker.age >= OLD),
            ("poor", wealth == 0),
            ("rich", wealth == 3),
            ("builder", is_builder),
        ];
        self.marks.extend(holding(lot).chain(mood).chain([relation]));
        let you = match (tie, listener.sex) {
            (Tie::Parent, Sex::Female) => "Mother",
            (Tie::Parent, Sex::Male) => "Father",
            _ => &listener.name.text,
        };
        self.slots.push(("you", you.to_owned()));
        for (slot, person) in [("trade", speaker), ("your_trade", listener)] {
            let has_trade = matches!(person.job, Job::Post(..) | Job::Builder(_));
            self.slots.extend(has_trade.then(|| (slot, person.trade.clone())));
        }
        Self {
            name: speaker.titled(),
            workplace: building(speaker.job.workplace()).map(|it| it.kind),
            ..self
        }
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

fn holding<const N: usize>(marks: [(&'static str, bool); N]) -> impl Iterator<Item = &'static str> {
    marks.into_iter().filter_map(|(mark, holds)| holds.then_some(mark))
}

pub(super) fn is_grown(world: &World, id: PersonId) -> bool {
    folk::person(world, id).is_some_and(|person| person.age >= GROWN)
}

/// Some grown people of a town, each with somebody from their home, their work or the street.
pub(super) fn companions(world: &World, city: CityId, seed: Seed) -> Vec<[PersonId; 2]> {
    let people = folk::people(world, city);
    let any = |among: &[PersonId], seed: Seed| among.get(seed.below(among.len())).copied();
    let pairs = (0..MOST_ASKED).map(|number| seed.with(number)).filter_map(|seed| {
        let first = folk::person(world, any(&people, seed)?).filter(|person| person.age >= GROWN)?;
        let circle = match seed.branch("where").below(3) {
            0 => first.home.map(|home| folk::residents(world, city, home)),
            1 => first.job.workplace().map(|place| folk::workers(world, city, place)),
            _ => None,
        };
        let second = any(circle.as_ref().unwrap_or(&people), seed.branch("with"))?;
        (second != first.id && is_grown(world, second)).then_some([first.id, second])
    });
    pairs.collect()
}
