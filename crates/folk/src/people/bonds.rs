//! Who is courting, squabbling or nursing a baby this year.

use super::{
    Community, PersonId, Register,
    household::Standing,
    person::{NEIGHBOURHOOD, names},
    roll::Member,
};
use crate::prelude::*;

/// The most of each kind that a town talks of.
const MOST: usize = 4;
const COURTING_AGES: std::ops::Range<u32> = 18..32;

pub struct Bond {
    /// `Courting`, `Squabble` or `Newborn`.
    pub subject: Subject,
    /// With their given names.
    pub people: [(PersonId, String); 2],
    /// The first one's.
    pub home: BuildingId,
}

pub fn bonds(world: &World, city: CityId) -> Vec<Bond> {
    let register = Register::of(world);
    let Some((roll, view)) = register.roll(Community::from(city)).zip(world.city(city)) else {
        return Vec::new();
    };
    let year = u64::from(world.clock().date().year());
    let common = || roll.members.iter().filter(|it| it.notable.is_none() && it.home.is_some());
    let neighbours = |is_one: fn(&Member) -> bool| {
        let all: Vec<_> = common().filter(|it| is_one(it)).collect();
        let pairs = all.chunks_exact(2).map(|pair| [pair[0], pair[1]]);
        pairs
            .filter(|[a, b]| a.id.lot != b.id.lot && a.near.steps_to(b.near) <= NEIGHBOURHOOD)
            .collect::<Vec<_>>()
    };
    let with_parent = |baby: &'_ Member| {
        let mut housemates = roll.residents(baby.home).iter().map(|&index| &roll.members[index]);
        let parent = housemates
            .find(|it| it.notable.is_none() && super::tie(world, baby.id, it.id) == super::Tie::Parent);
        parent.zip(roll.get(baby.id)).map(<[_; 2]>::from)
    };
    let kinds = [
        (
            Subject::Courting,
            neighbours(|it| {
                matches!(it.standing, Standing::Child | Standing::Lodger) && COURTING_AGES.contains(&it.age)
            }),
        ),
        (Subject::Squabble, neighbours(|it| it.standing == Standing::Head)),
        (Subject::Newborn, common().filter(|it| it.age == 0).take(MOST).filter_map(with_parent).collect()),
    ];
    let mut bonds = Vec::new();
    for (subject, mut pairs) in kinds {
        pairs.sort_by_cached_key(|[first, _]| first.seed.with(year).bits());
        bonds.extend(pairs.into_iter().take(MOST).filter_map(|pair| {
            let people = pair.map(|it| (it.id, names(register, it, &view)[0].text.clone()));
            Some(Bond { subject, people, home: pair[0].home? })
        }));
    }
    bonds
}
