//! Finds somebody a place for what they mean to do.

use super::{Choice, House, Planner, Spell, UNLOADING, nooks_near, of_kinds};
use crate::{
    people::{Job, agenda::Arrival, day::Venue, jobs::trade_at, premises::Berth, roll::Member, ways::Node},
    prelude::*,
};

/// The nooks near a spot that somebody chooses among.
const NEARBY: usize = 6;
/// Of the houses that are nearest as the crow flies, the walk to so many is measured.
const COMPARED: usize = 2;
/// Nobody goes more tiles than this to the central square.
const FURTHEST_MARKET: i32 = 150;
/// The shares of those going to market who try a market's yard, and a shop.
const SHOPPING: (f32, f32) = (0.3, 0.2);

impl Planner<'_> {
    fn nearest(&self, tile: Tile) -> Node {
        let ways = &self.streets.ways;
        ways.nodes().min_by_key(|&node| ways.spot(node).tile.steps_to(tile)).unwrap_or(self.streets.centre)
    }

    /// Who unloads, when and where. Where there are no carters, those with time to spare do.
    pub(super) fn duties(&self, arrivals: &[Arrival]) -> BTreeMap<usize, (f32, Choice)> {
        let (town, ways) = (&self.agenda.buildings.town, &self.streets.ways);
        let readiness = |member: &Member| match member.job {
            Job::Post(id, _) => trade_at(town.building(id)?.kind, self.content).unloads.then_some(0),
            Job::Seeking => Some(1),
            Job::Housekeeping => Some(2),
            _ => None,
        };
        let members = self.roll.members.iter().enumerate().filter(|_| !arrivals.is_empty());
        let mut hands: Vec<_> = members.filter_map(|(index, it)| Some((readiness(it)?, index))).collect();
        hands.sort_unstable();
        let stores = of_kinds(self.agenda, &self.content.people.stores);
        let stores: Vec<_> =
            stores.filter_map(|store| self.streets.entrances.get(&store.id).copied()).collect();
        let (mut duties, mut taken) = (BTreeMap::new(), Vec::new());
        for (arrival, crew) in arrivals.iter().zip(hands.chunks(UNLOADING.0)) {
            let cart = self.nearest(arrival.at);
            let store =
                stores.iter().copied().min_by_key(|&store| ways.spot(cart).steps_to(ways.spot(store)));
            let beside = ways.outwards(cart).skip(1).filter(|node| !taken.contains(node)).take(crew.len());
            for (gate, &(_, index)) in beside.collect::<Vec<_>>().into_iter().zip(crew) {
                let facing = ways.spot(gate).towards(ways.spot(cart)).unwrap_or(Dir::South);
                let venue = Venue::Street { facing, errand: store.or(Some(self.streets.centre)) };
                let duty = Choice { doing: Doing::Unload, venue, gate, square: None };
                duties.insert(index, (arrival.hour, duty));
                taken.push(gate);
            }
        }
        duties
    }

    /// Those who have no home, or no way to it, camp in the square.
    pub(super) fn at_home(&self, index: usize, doing: Doing) -> Choice {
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

    pub(super) fn at_work(&mut self, member: &Member) -> Option<Choice> {
        let inside = |id, number| {
            let (venue, gate) = (Venue::Inside(id, Berth::Post(number)), *self.streets.entrances.get(&id)?);
            Some(Choice { doing: Doing::Work, venue, gate, square: None })
        };
        let work = match member.job {
            Job::Post(id, post) => return inside(id, post.into()),
            Job::Builder(id) => self.agenda.sites.iter().find(|work| work.id == id)?,
            _ => return None,
        };
        let number = self.crews.iter().rev().find(|&&(id, _)| id == work.id).map_or(0, |&(_, last)| last + 1);
        self.crews.push((work.id, number));
        if let Some(site) = work.project.building() {
            return inside(site, number);
        }
        // Those who pave or raise the wall work from the nearest street.
        let (ways, place) = (&self.streets.ways, work.project.place(&self.agenda.buildings.town));
        let gate = ways.outwards(self.nearest(place)).nth(3 * number + 1)?;
        let facing = ways.spot(gate).towards(place.into()).unwrap_or(Dir::South);
        let venue = Venue::Street { facing, errand: Some(self.streets.centre) };
        Some(Choice { doing: Doing::Work, venue, gate, square: None })
    }

    /// Somebody who finds no room where they meant to go stops in a nearby street.
    pub(super) fn outing(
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
            Doing::Market if self.goes_to_the_gathering(member) => None,
            Doing::Market if seed.unit() < SHOPPING.0 => self.seat(doing, markets, from, spell),
            Doing::Market if seed.unit() < SHOPPING.0 + SHOPPING.1 => self.seat(doing, shops, from, spell),
            _ => None,
        };
        let is_near = streets.ways.spot(from).steps_to(streets.ways.spot(streets.centre)) <= FURTHEST_MARKET;
        let in_the_square = || {
            (doing == Doing::Market && is_near)
                .then(|| self.nook(doing, &self.market, spell, member, seed))?
        };
        indoors.or_else(in_the_square).or_else(|| {
            self.nearby.entry(from).or_insert_with(|| nooks_near(streets, from, NEARBY));
            self.nook(Doing::Chat, &self.nearby[&from], spell, member, seed)
        })
    }

    /// In the nearest house that has room.
    fn seat(&self, doing: Doing, houses: &[House], from: Node, spell: Spell) -> Option<Choice> {
        let (ways, mut houses) = (&self.streets.ways, houses.iter().collect::<Vec<_>>());
        houses.sort_by_cached_key(|house| ways.spot(house.entrance).steps_to(ways.spot(from)));
        let seats = houses.into_iter().filter_map(|house| {
            let square = house.guests.clone().find(|&square| self.squares[square].overlap(spell) == 0)?;
            let venue = Venue::Inside(house.id, Berth::Guest(square - house.guests.start));
            let choice = Choice { doing, venue, gate: house.entrance, square: Some(square) };
            Some((ways.steps(from, house.entrance)?, choice))
        });
        seats.take(COMPARED).min_by_key(|&(steps, _)| steps).map(|(_, choice)| choice)
    }

    /// A free square in one of some nooks, beside whoever will be there for longest.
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
        let venue = Venue::Street { facing, errand };
        Some(Choice { doing, venue, gate: pair[square % 2], square: Some(square) })
    }
}
