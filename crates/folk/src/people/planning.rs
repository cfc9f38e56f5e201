//! Turns each person's round into visits, with the real time that it takes to walk between them.

mod intentions;
mod venues;

use burgage_economy::WorkId;

use super::{
    Agenda,
    day::{Venue, Visit},
    roll::Roll,
    streets::Streets,
    ways::Node,
};
use crate::prelude::*;

/// In steps. It leaves time to go in and come out again.
const SHORTEST_STAY: i32 = 40;
/// Nobody leaves work more steps than this before their next call, however long the walk.
const EARLY_LEAVING: i32 = 120;
/// The most steps that anybody goes in a break from work.
const BREAK_WALK: i32 = 90;
/// What a stay at home takes for each storey, besides twice the length and breadth of its lot. It leaves time
/// to go from a bed to a place by day, and from there out.
const STEPS_A_STOREY: i32 = 14;
/// The market spreads over one nook for so many people, and a few besides.
const MARKET: (usize, usize) = (40, 3);
/// How many times as far it spreads on a market day or at a feast.
const GATHERING: usize = 5;
/// The tiles of floor, or of a market's yard, for each guest.
const ELBOW_ROOM: usize = 4;
/// The same in a tavern.
const THRONG: usize = 2;
const CUSTOMERS: usize = 2;
/// The carters who turn out for one load, and the hours that they take over it.
const UNLOADING: (usize, f32) = (3, 1.0);

/// From one step until another.
type Spell = (i32, i32);

/// A square that one person at a time can have.
#[derive(Default)]
struct Bookings(Vec<Spell>);

impl Bookings {
    fn overlap(&self, (from, until): Spell) -> i32 {
        self.0.iter().map(|&(start, end)| (end.min(until) - start.max(from) + 1).max(0)).sum()
    }
}

/// A tavern, a temple, a market or a shop.
struct House {
    id: BuildingId,
    entrance: Node,
    guests: std::ops::Range<usize>,
}

#[derive(Clone, Copy)]
struct Choice {
    doing: Doing,
    venue: Venue,
    gate: Node,
    /// Which of the planner's squares it takes.
    square: Option<usize>,
}

pub(super) struct Planner<'a> {
    agenda: &'a Agenda,
    content: &'a Content,
    roll: &'a Roll,
    streets: &'a Streets,
    day: i64,
    /// Two for each nook, and then each house's.
    squares: Vec<Bookings>,
    houses: [Vec<House>; 4],
    market: Vec<usize>,
    nearby: BTreeMap<Node, Vec<usize>>,
    /// The builders that each site has been given so far.
    crews: Vec<(WorkId, usize)>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(agenda: &'a Agenda, streets: &'a Streets) -> Self {
        let (content, roll, day) = (&*agenda.sources.content, &*agenda.roll, agenda.number);
        let (rules, mut squares) = (&content.people, 2 * streets.nooks.len());
        let sorts = [
            (&rules.taverns, Part::Room, THRONG, usize::MAX),
            (&rules.temples, Part::Room, ELBOW_ROOM, usize::MAX),
            (&rules.markets, Part::Yard, ELBOW_ROOM, usize::MAX),
            (&rules.shops, Part::Room, ELBOW_ROOM, CUSTOMERS),
        ];
        let houses = sorts.map(|(kinds, ground, each, most)| {
            let house = |building: &Building| {
                let tiles = building.footprint.iter().filter(|&(_, part)| part == ground).count();
                let room = most.min(tiles / each);
                let entrance = *streets.entrances.get(&building.id)?;
                squares += room;
                Some(House { id: building.id, entrance, guests: squares - room..squares })
            };
            of_kinds(agenda, kinds).filter_map(house).collect()
        });
        let squares = (0..squares).map(|_| Bookings::default()).collect();
        let spread = if agenda.gathering.is_some() { GATHERING } else { 1 };
        let market = nooks_near(streets, streets.centre, spread * (roll.members.len() / MARKET.0 + MARKET.1));
        let (nearby, crews) = Default::default();
        Self { agenda, content, roll, streets, day, squares, houses, market, nearby, crews }
    }

    /// For each member of the roll.
    pub(super) fn plan(mut self) -> Vec<Vec<Visit>> {
        let duties = self.duties(&self.agenda.arrivals);
        (0..self.roll.members.len()).map(|index| self.round(index, duties.get(&index).copied())).collect()
    }

    fn step_at(&self, hour: f32) -> i32 {
        ((hour - ROUND_HOURS.0) * 3600.0 / self.content.time.town_step_seconds.get() as f32) as i32
    }

    fn round(&mut self, index: usize, duty: Option<(f32, Choice)>) -> Vec<Visit> {
        let (member, end) = (&self.roll.members[index], self.step_at(ROUND_HOURS.1));
        let (bed, home, work) =
            (self.at_home(index, Doing::Sleep), self.at_home(index, Doing::Home), self.at_work(member));
        let house = member.home.and_then(|id| self.agenda.buildings.town.building(id));
        let home_stay = house.map_or(SHORTEST_STAY, |house| {
            let lot = house.footprint.area();
            2 * (lot.width + lot.height) + STEPS_A_STOREY * i32::from(house.storeys)
        });
        let calls = self.intentions(member, duty.map(|(hour, _)| hour));
        let (mut visits, mut last) = (vec![Visit::new(bed.doing, bed.venue, bed.gate, 0)], bed);
        for (number, &(due, doing)) in calls.iter().enumerate() {
            let is_at_home = matches!(last.doing, Doing::Sleep | Doing::Home);
            let ready = visits[visits.len() - 1].arrive + if is_at_home { home_stay } else { SHORTEST_STAY };
            let ready = if last.doing == Doing::Work { ready.max(due - EARLY_LEAVING) } else { ready };
            let next = calls.get(number + 1).map_or(end, |&(next, _)| next);
            let spell = |arrive: i32| (arrive, next.max(arrive + SHORTEST_STAY));
            let seed = member.seed.with(self.day as u64).with(due as u64);
            let wish = match doing {
                Doing::Sleep => Some(bed),
                Doing::Home => Some(home),
                Doing::Work => work,
                Doing::Unload => duty.map(|(_, duty)| duty),
                _ => {
                    let is_a_break =
                        last.doing == Doing::Work && calls[number..].iter().any(|call| call.1 == Doing::Work);
                    let (from, spell) = (last.gate, spell(due.max(ready)));
                    let outing = self.outing(doing, from, spell, member, seed);
                    let is_too_far =
                        is_a_break && outing.is_some_and(|it| self.steps(last, it) > Some(BREAK_WALK));
                    if is_too_far { self.outing(Doing::Chat, from, spell, member, seed) } else { outing }
                }
            };
            let timed = |choice: Choice| {
                let walk = self.steps(last, choice)?;
                let (arrive, way_home) =
                    (due.min(end - home_stay).max(ready + walk), self.steps(choice, home)?);
                let is_free = choice.square.is_none_or(|it| self.squares[it].overlap(spell(arrive)) == 0);
                let is_in_time = choice.doing == Doing::Sleep || arrive + way_home + 2 * home_stay <= end;
                (is_free && is_in_time).then_some((choice, arrive, walk))
            };
            let Some((choice, arrive, walk)) = wish.into_iter().chain([home, bed]).find_map(timed) else {
                continue;
            };
            if choice.square.is_none() && (choice.doing, choice.gate) == (last.doing, last.gate) {
                continue;
            }
            let previous = visits.last_mut().expect("a day begins in bed");
            previous.leave = arrive - walk;
            last.square.into_iter().for_each(|it| self.squares[it].0.push((previous.arrive, previous.leave)));
            visits.push(Visit::new(choice.doing, choice.venue, choice.gate, arrive));
            last = choice;
        }
        visits
    }

    fn steps(&self, from: Choice, to: Choice) -> Option<i32> {
        let (start, goal) =
            if Visit::is_searched_from_its_start(from.doing, to.doing) { (to, from) } else { (from, to) };
        self.streets.ways.steps(start.gate, goal.gate)
    }
}

fn of_kinds<'a>(agenda: &'a Agenda, kinds: &'a [Id<BuildingKind>]) -> impl Iterator<Item = &'a Building> {
    agenda
        .buildings
        .in_use_at(agenda.settlement)
        .map(AsRef::as_ref)
        .filter(|building: &&Building| kinds.contains(&building.kind))
}

fn nooks_near(streets: &Streets, node: Node, count: usize) -> Vec<usize> {
    let at = streets.ways.spot(node);
    let distances = streets.nooks.iter().map(|&([first, _], _)| streets.ways.spot(first).steps_to(at));
    let mut nooks: Vec<_> = distances.zip(0..).collect();
    if count < nooks.len() {
        nooks.select_nth_unstable(count);
    }
    nooks.into_iter().take(count).map(|(_, nook)| nook).collect()
}
