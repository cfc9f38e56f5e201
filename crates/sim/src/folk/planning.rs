//! Turns each person's round into visits, with the real time that it takes to walk between them.

use std::collections::BTreeMap;

use burgage_content::{
    Content, Id,
    schema::{BuildingKind, Call, Doing, ROUND_HOURS, Round},
};
use burgage_grid::{Coord, Dir, Seed, Tile};
use burgage_layout::{Building, BuildingId, Part};

use super::{
    Job,
    day::{Venue, Visit},
    jobs::trade_at,
    premises::Berth,
    roll::{Member, Roll},
    streets::Streets,
    ways::Node,
};
use crate::{WorkId, city::CityView};

/// In steps. It leaves time to go in and come out again.
const SHORTEST_STAY: i32 = 40;
/// What a stay at home takes for each storey, besides twice the length and breadth of its lot. It leaves time
/// to go from a bed to a place by day, and from there out.
const STEPS_A_STOREY: i32 = 14;
/// How much of the hour of a call is habit. The rest changes from day to day.
const HABIT: f32 = 0.7;
/// The nooks near a spot that somebody chooses among.
const NEARBY: usize = 6;
/// The market spreads over one nook for so many people, and a few besides.
const MARKET: (usize, usize) = (24, 3);
/// The tiles of floor, or of a market's yard, for each guest.
const ELBOW_ROOM: usize = 4;
const CUSTOMERS: usize = 2;
/// The shares of those going to market who try a market's yard, and a shop.
const SHOPPING: (f32, f32) = (0.3, 0.2);
/// The carters who turn out for one load, and the hours that they take over it.
const UNLOADING: (usize, f32) = (3, 1.0);

/// A load that comes in today.
pub(super) struct Arrival {
    pub(super) hour: f32,
    pub(super) at: Tile,
}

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
    view: &'a CityView<'a>,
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
    pub(super) fn new(
        view: &'a CityView<'a>,
        roll: &'a Roll,
        streets: &'a Streets,
        day: i64,
        content: &'a Content,
    ) -> Self {
        let (rules, mut squares) = (&content.people, 2 * streets.nooks.len());
        let sorts = [
            (&rules.taverns, Part::Room, usize::MAX),
            (&rules.temples, Part::Room, usize::MAX),
            (&rules.markets, Part::Yard, usize::MAX),
            (&rules.shops, Part::Room, CUSTOMERS),
        ];
        let houses = sorts.map(|(kinds, ground, most)| {
            let house = |building: &Building| {
                let tiles = building.footprint.iter().filter(|&(_, part)| part == ground).count();
                let room = most.min(tiles / ELBOW_ROOM);
                let entrance = *streets.entrances.get(&building.id)?;
                squares += room;
                Some(House { id: building.id, entrance, guests: squares - room..squares })
            };
            of_kinds(view, kinds).filter_map(house).collect()
        });
        let squares = (0..squares).map(|_| Bookings::default()).collect();
        let market = nooks_near(streets, streets.centre, roll.members.len() / MARKET.0 + MARKET.1);
        let (nearby, crews) = Default::default();
        Self { view, content, roll, streets, day, squares, houses, market, nearby, crews }
    }

    /// For each member of the roll.
    pub(super) fn plan(mut self, arrivals: &[Arrival]) -> Vec<Vec<Visit>> {
        let duties = self.duties(arrivals);
        (0..self.roll.members.len()).map(|index| self.round(index, duties.get(&index).copied())).collect()
    }

    fn step_at(&self, hour: f32) -> i32 {
        ((hour - ROUND_HOURS.0) * 3600.0 / self.content.time.town_step_seconds.get() as f32) as i32
    }

    fn nearest(&self, tile: Tile) -> Node {
        let ways = &self.streets.ways;
        ways.nodes().min_by_key(|&node| ways.spot(node).tile.steps_to(tile)).unwrap_or(self.streets.centre)
    }

    /// Who unloads, when and where. Where there are no carters, those with time to spare do.
    fn duties(&self, arrivals: &[Arrival]) -> BTreeMap<usize, (f32, Choice)> {
        let (town, ways) = (&self.view.fabric.town, &self.streets.ways);
        let readiness = |member: &Member| match member.job {
            Job::Post(id, _) => trade_at(town.building(id)?.kind, self.content).unloads.then_some(0),
            Job::Seeking => Some(1),
            Job::Housekeeping => Some(2),
            _ => None,
        };
        let members = self.roll.members.iter().enumerate().filter(|_| !arrivals.is_empty());
        let mut hands: Vec<_> = members.filter_map(|(index, it)| Some((readiness(it)?, index))).collect();
        hands.sort_unstable();
        let stores = of_kinds(self.view, &self.content.people.stores);
        let stores: Vec<_> =
            stores.filter_map(|store| self.streets.entrances.get(&store.id).copied()).collect();
        let (mut duties, mut taken) = (BTreeMap::new(), Vec::new());
        for (arrival, crew) in arrivals.iter().zip(hands.chunks(UNLOADING.0)) {
            let cart = self.nearest(arrival.at);
            let store = stores.iter().copied().min_by_key(|&store| ways.steps(cart, store));
            let beside = ways.outwards(cart).skip(1).filter(|node| !taken.contains(node)).take(crew.len());
            for (gate, &(_, index)) in beside.collect::<Vec<_>>().into_iter().zip(crew) {
                let facing = ways.spot(gate).towards(ways.spot(cart)).unwrap_or(Dir::South);
                let venue = Venue::Street { facing, errand: store.or(Some(self.streets.centre)) };
                duties.insert(
                    index,
                    (arrival.hour, Choice { doing: Doing::Unload, venue, gate, square: None }),
                );
                taken.push(gate);
            }
        }
        duties
    }

    fn round_of(&self, member: &Member) -> &'a Round {
        let (content, common) = (self.content, &self.content.people.rounds);
        let any = |rounds: &[Id<Round>]| rounds[member.seed.branch("round").below(rounds.len())];
        &content.rounds[match member.job {
            Job::Post(id, post) => {
                self.view.fabric.town.building(id).map_or(any(&common.seeking), |building| {
                    let rounds = &trade_at(building.kind, content).rounds;
                    rounds[usize::from(post) % rounds.len()]
                })
            }
            Job::Builder(_) => any(&common.builder),
            Job::Seeking => any(&common.seeking),
            Job::Housekeeping => any(&common.housekeeping),
            Job::Retired | Job::Owner => any(&common.retired),
            Job::Child if member.age < content.people.infancy => any(&common.infant),
            Job::Child => any(&common.child),
        }]
    }

    /// What somebody means to do today, and the step by which they mean to be there.
    fn intentions(&self, member: &Member, unloading: Option<f32>) -> Vec<(i32, Doing)> {
        let (habit, whim) = (member.seed.branch("habit"), member.seed.with(self.day as u64));
        let shut_in = self.view.fortune.plague.map_or(0.0, |_| self.content.people.shut_in_by_plague.get());
        let intention = |(Call(hours, choices), number): (&Call, u64)| {
            let (habit, whim) = (habit.with(number), whim.with(number));
            let share = HABIT * habit.unit() + (1.0 - HABIT) * whim.unit();
            let mut weighted =
                choices.iter().flat_map(|&(it, weight)| std::iter::repeat_n(it, weight.get().into()));
            let doing = match weighted.nth(whim.with(0).below(weighted.clone().count())).unwrap_or_default() {
                doing @ (Doing::Sleep | Doing::Work) => doing,
                _ if whim.with(1).unit() < shut_in => Doing::Home,
                doing => doing,
            };
            (hours.least + share * (hours.most - hours.least), doing)
        };
        let mut calls: Vec<_> = self.round_of(member).calls.iter().zip(0..).map(intention).collect();
        if let Some(hour) = unloading {
            let bedtime = calls.pop().map_or(0.0, |(bedtime, _)| bedtime);
            calls.retain(|&(earlier, _)| earlier < hour - UNLOADING.1);
            let home = hour + UNLOADING.1 + 0.4;
            calls.extend([(hour, Doing::Unload), (home, Doing::Home), (bedtime.max(home), Doing::Sleep)]);
        }
        calls.into_iter().map(|(hour, doing)| (self.step_at(hour), doing)).collect()
    }

    fn round(&mut self, index: usize, duty: Option<(f32, Choice)>) -> Vec<Visit> {
        let (member, end) = (&self.roll.members[index], self.step_at(ROUND_HOURS.1));
        let (bed, home, work) =
            (self.at_home(index, Doing::Sleep), self.at_home(index, Doing::Home), self.at_work(member));
        let house = member.home.and_then(|id| self.view.fabric.town.building(id));
        let home_stay = house.map_or(SHORTEST_STAY, |house| {
            let lot = house.footprint.area();
            2 * (lot.width + lot.height) + STEPS_A_STOREY * i32::from(house.storeys)
        });
        let calls = self.intentions(member, duty.map(|(hour, _)| hour));
        let (mut visits, mut last) = (vec![Visit::new(bed.doing, bed.venue, bed.gate, 0)], bed);
        for (number, &(due, doing)) in calls.iter().enumerate() {
            let is_at_home = matches!(last.doing, Doing::Sleep | Doing::Home);
            let ready = visits[visits.len() - 1].arrive + if is_at_home { home_stay } else { SHORTEST_STAY };
            let next = calls.get(number + 1).map_or(end, |&(next, _)| next);
            let spell = |arrive: i32| (arrive, next.max(arrive + SHORTEST_STAY));
            let seed = member.seed.with(self.day as u64).with(due as u64);
            let wish = match doing {
                Doing::Sleep => Some(bed),
                Doing::Home => Some(home),
                Doing::Work => work,
                Doing::Unload => duty.map(|(_, duty)| duty),
                _ => self.outing(doing, last.gate, spell(due.max(ready)), member, seed),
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

    /// Those who have no home, or no way to it, camp in the square.
    fn at_home(&self, index: usize, doing: Doing) -> Choice {
        let Member { home, job, .. } = self.roll.members[index];
        let rank = |order: &[usize]| order.iter().position(|&other| other == index).unwrap_or(0);
        let residents = self.roll.residents(home);
        let (venue, gate) = match home.and_then(|id| Some((id, *self.streets.entrances.get(&id)?))) {
            Some((id, gate)) if doing == Doing::Sleep => {
                (Venue::Inside(id, Berth::Bed(rank(residents), residents.len())), gate)
            }
            Some((id, gate)) => {
                let berth =
                    Berth::Hearth { rank: rank(&self.roll.keepers(home)), is_child: job == Job::Child };
                (Venue::Inside(id, berth), gate)
            }
            None => {
                let pitch = self.streets.ways.outwards(self.streets.centre).nth(2 * rank(residents) + 1);
                (Venue::Street { facing: Dir::South, errand: None }, pitch.unwrap_or(self.streets.centre))
            }
        };
        Choice { doing, venue, gate, square: None }
    }

    fn at_work(&mut self, member: &Member) -> Option<Choice> {
        let inside = |id, number| {
            let (venue, gate) = (Venue::Inside(id, Berth::Post(number)), *self.streets.entrances.get(&id)?);
            Some(Choice { doing: Doing::Work, venue, gate, square: None })
        };
        let work = match member.job {
            Job::Post(id, post) => return inside(id, post.into()),
            Job::Builder(id) => self.view.works.sites.iter().find(|work| work.id == id)?,
            _ => return None,
        };
        let number = self.crews.iter().rev().find(|&&(id, _)| id == work.id).map_or(0, |&(_, last)| last + 1);
        self.crews.push((work.id, number));
        if let Some(site) = work.project.building() {
            return inside(site, number);
        }
        // Those who pave or raise the wall work from the nearest street.
        let (ways, place) = (&self.streets.ways, work.project.place(&self.view.fabric.town));
        let gate = ways.outwards(self.nearest(place)).nth(3 * number + 1)?;
        let facing = ways.spot(gate).towards(place.into()).unwrap_or(Dir::South);
        let venue = Venue::Street { facing, errand: Some(self.streets.centre) };
        Some(Choice { doing: Doing::Work, venue, gate, square: None })
    }

    /// Somebody who finds no room where they meant to go stops in a nearby street.
    fn outing(
        &mut self,
        doing: Doing,
        from: Node,
        spell: Spell,
        member: &Member,
        seed: Seed,
    ) -> Option<Choice> {
        let (streets, [taverns, temples, markets, shops]) = (self.streets, &self.houses);
        let indoors = match doing {
            Doing::Tavern => self.seat(doing, taverns, from, spell),
            Doing::Temple => self.seat(doing, temples, from, spell),
            Doing::Market if seed.unit() < SHOPPING.0 => self.seat(doing, markets, from, spell),
            Doing::Market if seed.unit() < SHOPPING.0 + SHOPPING.1 => self.seat(doing, shops, from, spell),
            _ => None,
        };
        let in_the_square =
            || self.nook(doing, &self.market, spell, member, seed).filter(|_| doing == Doing::Market);
        indoors.or_else(in_the_square).or_else(|| {
            self.nearby.entry(from).or_insert_with(|| nooks_near(streets, from, NEARBY));
            self.nook(Doing::Chat, &self.nearby[&from], spell, member, seed)
        })
    }

    /// In the nearest house that has room.
    fn seat(&self, doing: Doing, houses: &[House], from: Node, spell: Spell) -> Option<Choice> {
        let seats = houses.iter().filter_map(|house| {
            let square = house.guests.clone().find(|&square| self.squares[square].overlap(spell) == 0)?;
            let venue = Venue::Inside(house.id, Berth::Guest(square - house.guests.start));
            let choice = Choice { doing, venue, gate: house.entrance, square: Some(square) };
            Some((self.streets.ways.steps(from, house.entrance)?, choice))
        });
        seats.min_by_key(|&(steps, _)| steps).map(|(_, choice)| choice)
    }

    /// Beside whoever will be there for longest.
    fn nook(
        &self,
        doing: Doing,
        nooks: &[usize],
        spell: Spell,
        member: &Member,
        seed: Seed,
    ) -> Option<Choice> {
        let squares = nooks.iter().flat_map(|nook| [2 * nook, 2 * nook + 1]);
        let free = squares.filter(|&square| self.squares[square].overlap(spell) == 0);
        let company =
            |&square: &usize| (self.squares[square ^ 1].overlap(spell), seed.with(square as u64).bits());
        let square = free.max_by_key(company)?;
        let (pair, dir) = self.streets.nooks[square / 2];
        let facing = if square % 2 == 0 { dir } else { dir.opposite() };
        // Children run about.
        let errand = Some(self.streets.centre).filter(|_| member.job == Job::Child);
        Some(Choice {
            doing,
            venue: Venue::Street { facing, errand },
            gate: pair[square % 2],
            square: Some(square),
        })
    }
}

fn of_kinds<'a>(view: &'a CityView, kinds: &'a [Id<BuildingKind>]) -> impl Iterator<Item = &'a Building> {
    view.fabric.in_use().map(AsRef::as_ref).filter(|building: &&Building| kinds.contains(&building.kind))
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
