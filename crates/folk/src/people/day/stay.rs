//! What somebody does during a visit: going in, keeping to their place or pottering, and coming out.

use burgage_chunk::PlaceId;

use super::{Day, Posture, Venue, Visit, reversed};
use crate::{
    people::{
        Job,
        premises::Premises,
        ways::{Node, Ways},
    },
    prelude::*,
};

/// How far people go from their place on an errand, and the steps that they rest between two.
const CARRYING: (usize, i32) = (14, 3);
const PLAYING: (usize, i32) = (4, 7);
const BUILDING: (usize, i32) = (6, 10);
const POTTERING: (usize, i32) = (4, 45);

/// What happens between coming to a gate and going from it. Every walk ends at the place.
pub(super) struct Stay {
    inward: Vec<Spot>,
    outward: Vec<Spot>,
    errand: Vec<Spot>,
    rest: i32,
    at_rest: Posture,
}

impl Day {
    fn premises(&self, id: BuildingId, gate: Node) -> Option<&Premises> {
        let (building, premises) = &self.buildings[&id];
        let survey = || {
            let interior = self.sources.interior(PlaceId::Building(self.city, id)).unwrap_or_default();
            let entrance = self.streets.ways.spot(gate);
            Premises::survey(building, &interior, entrance, &self.tiles, &self.sources.content)
        };
        premises.get_or_init(survey).as_ref()
    }

    pub(super) fn stay(&self, person: usize, number: usize) -> Stay {
        let (visits, member) = (&self.visits[person], &self.roll.members[person]);
        let (visit, rules) = (&visits[number], &self.sources.content.people);
        let (gate, is_builder) = (self.streets.ways.spot(visit.gate), matches!(member.job, Job::Builder(_)));
        let (held, (reach, rest)) = match visit.doing {
            Doing::Unload => (rules.load, CARRYING),
            Doing::Work if is_builder => (rules.tool, BUILDING),
            Doing::Work | Doing::Home => (None, POTTERING),
            Doing::Chat | Doing::Market if member.job == Job::Child => (None, PLAYING),
            _ => (None, (0, 0)),
        };
        let errand = |ways: &Ways, from, towards| {
            // Nobody stands about in a doorway, on the stairs or in another's place.
            let is_plain =
                |at: &Spot| ways.node(*at).is_some_and(|node| node == from || ways.footing(node).is_plain());
            let steps = ways.walk(from, towards, member.seed).take(reach + 1).take_while(is_plain);
            reversed(steps.filter(|_| reach > 0))
        };
        let rest = rest + member.seed.below(rest as usize) as i32;
        let at_rest = Posture {
            held: held.map(|held| (held, None)),
            ..Posture::standing(gate, Dir::South, visit.doing)
        };
        let mut stay = Stay { inward: vec![gate], outward: vec![gate], errand: Vec::new(), rest, at_rest };
        let (id, berth) = match visit.venue {
            Venue::Inside(id, berth) => (id, berth),
            Venue::Street { facing, errand: towards } => {
                stay.errand = towards.map_or_else(Vec::new, |to| errand(&self.streets.ways, visit.gate, to));
                stay.at_rest.facing = facing;
                stay.at_rest.pose = if visit.doing == Doing::Sleep { Pose::Lying } else { Pose::Standing };
                return stay;
            }
        };
        let Some(premises) = self.premises(id, visit.gate) else { return stay };
        let (ways, mut place) = (&premises.ways, premises.place(berth));
        if let Some(Venue::Inside(same, berth)) = number.checked_sub(1).map(|last| visits[last].venue)
            && same == id
            && visits.get(number + 1).is_some_and(|next| next.building() != Some(id))
        {
            // Somebody with no time to cross the house before going out waits where they are.
            let last = premises.place(berth);
            let steps = [last.node, premises.entrance].map(|end| ways.steps(end, place.node).unwrap_or(0));
            if steps[0] + steps[1] > visit.leave - visit.arrive {
                place = last;
            }
        }
        let walk_from = |other: Option<&Visit>| match other.map(|other| other.venue) {
            Some(Venue::Inside(same, berth)) if same == id => {
                ways.walk(premises.place(berth).node, place.node, member.seed).collect()
            }
            Some(_) => reversed(ways.walk(place.node, premises.entrance, member.seed)),
            None => vec![ways.spot(place.node)],
        };
        stay.inward = walk_from(number.checked_sub(1).map(|last| &visits[last]));
        stay.outward = walk_from(visits.get(number + 1).filter(|next| next.building() != Some(id)));
        let thing = |node| ThingId { place: PlaceId::Building(self.city, id), node };
        let in_hand = place.held.map(|(node, kind)| (kind, Some(thing(node))));
        stay.at_rest = Posture {
            at: ways.spot(place.node),
            facing: place.facing,
            pose: place.pose,
            held: in_hand.or(at_rest.held),
            ..at_rest
        };
        if place.pose == Pose::Standing {
            stay.errand = errand(ways, place.node, premises.entrance);
        }
        stay
    }
}

impl Stay {
    /// So many steps after coming, and before going. Somebody who must go before they reach their place
    /// turns back on the way.
    pub(super) fn at(&self, since: i32, until: i32) -> Posture {
        let [inward, outward, errand] =
            [&self.inward, &self.outward, &self.errand].map(|it| it.len() as i32 - 1);
        let empty_handed = Posture { held: None, ..self.at_rest };
        if until < outward && (since >= inward || until < since) {
            return empty_handed.walking(&self.outward, until + 1, until);
        } else if since < inward {
            return empty_handed.walking(&self.inward, since - 1, since);
        }
        // Each errand is a rest, the way there, a pause and the way back. None is begun that cannot be ended.
        let (pause, settled) = (self.rest / 4, since - inward);
        let length = self.rest + 2 * errand + pause;
        let into = settled % length.max(1);
        let away = into - self.rest;
        match away {
            _ if errand < 1 || until - outward < length - into => self.at_rest,
            ..=0 => self.at_rest,
            _ if away <= errand => self.at_rest.walking(&self.errand, errand - away + 1, errand - away),
            _ if away <= errand + pause => {
                Posture { is_walking: false, ..self.at_rest.walking(&self.errand, 1, 0) }
            }
            _ => {
                let back = away - errand - pause;
                let posture = self.at_rest.walking(&self.errand, back - 1, back);
                Posture { held: posture.held.filter(|_| posture.doing != Doing::Unload), ..posture }
            }
        }
    }
}
