//! Everybody in a city on one turn, with their home and their job.

use std::sync::LazyLock;

use burgage_economy::Family;
use burgage_history::{Notable, NotableId};
use burgage_layout::LotId;

use super::{
    Community, Job, PersonId,
    acquaintance::Acquaintance,
    household::{Household, SIZE, Standing},
    jobs::{Staffing, hire},
};
use crate::prelude::*;

/// Far more than any town has room for. It limits the work that a damaged save can cause.
const MOST_PEOPLE: usize = 60_000;
/// The lot of those who camp in the square, in a town without a home.
const CAMP: LotId = LotId(u16::MAX);

/// A great city's roll takes too long for a frame, so it is taken by whichever thread first reads it.
pub(super) type LazyRoll = LazyLock<Roll, Box<dyn FnOnce() -> Roll + Send>>;

pub(super) struct Roll {
    /// In order of id.
    pub(super) members: Vec<Member>,
    /// By their place in `members`, the head first.
    residents: BTreeMap<Option<BuildingId>, Vec<usize>>,
}

pub(super) struct Member {
    pub(super) id: PersonId,
    pub(super) seed: Seed,
    pub(super) standing: Standing,
    pub(super) age: u32,
    pub(super) home: Option<BuildingId>,
    /// Where the home is.
    pub(super) near: Tile,
    pub(super) job: Job,
    /// Somebody who matters, whose place in the home this is.
    pub(super) notable: Option<NotableId>,
}

impl Member {
    pub(super) fn look(&self) -> u8 {
        self.seed.branch("look").bits() as u8
    }

    /// The first household of a rich family's seat is that family.
    pub(super) fn rich_family<'a>(&self, view: &'a CityView) -> Option<&'a Family> {
        let family =
            view.estates.0.iter().find(|family| family.seat.is_some() && family.seat == self.home)?;
        let is_at_home = view.buildings.town.building(family.seat?)?.lot == self.id.lot;
        (is_at_home && self.id.slot < SIZE && self.standing != Standing::Lodger).then_some(family)
    }
}

struct Home {
    building: Option<BuildingId>,
    lot: LotId,
    beds: usize,
    at: Tile,
}

impl Roll {
    /// Those who have been met are counted first and keep their posts. Meeting somebody who is on the roll
    /// leaves it as it was.
    pub(super) fn take(
        view: &CityView,
        community: Community,
        turn: u32,
        staffing: &Staffing,
        met: &BTreeMap<PersonId, Acquaintance>,
        mut gentry: Vec<(NotableId, Notable, BuildingId)>,
        content: &Content,
    ) -> Self {
        let (homes, seed) = (homes(view, community, content), view.city.seed);
        let count = (community.people(view) as usize).min(MOST_PEOPLE);
        // Villagers who have no home yet are away building one.
        let count = if !community.is_town() && homes[0].building.is_none() { 0 } else { count };
        let is_local = |id: &PersonId| view.buildings.town.settlement_of(id.lot) == community.settlement;
        let known = met.keys().copied().filter(|id| id.city == view.city.id).filter(is_local);
        let mut ids = BTreeSet::new();
        for id in known.chain(by_claim_to_a_bed(&homes, count, view, turn)) {
            if ids.len() < count && Household::of(id, seed).standing(id, turn).is_some() {
                ids.insert(id);
            }
        }
        let by_lot: BTreeMap<_, _> = homes.iter().map(|home| (home.lot, home)).collect();
        let member = |id: PersonId| {
            let household = Household::of(id, seed);
            // A family whose house is gone, or is being rebuilt, lodges with another.
            let home = by_lot.get(&id.lot).copied().unwrap_or_else(|| {
                let claim = |home: &&Home| household.seed.with(home.lot.0.into()).bits();
                homes.iter().max_by_key(claim).unwrap_or(&homes[0])
            });
            Some(Member {
                id,
                seed: household.seed_of(id),
                standing: household.standing(id, turn)?,
                age: household.age(id, turn),
                home: home.building,
                near: home.at,
                job: Job::Housekeeping,
                notable: None,
            })
        };
        let mut members: Vec<_> = ids.into_iter().filter_map(member).collect();
        let mut residents = BTreeMap::<_, Vec<_>>::new();
        for (index, member) in members.iter().enumerate() {
            residents.entry(member.home).or_default().push(index);
        }
        for indices in residents.values_mut() {
            indices.sort_by_key(|&index| {
                let Member { id, home, standing, .. } = members[index];
                (by_lot.get(&id.lot).map(|own| own.building) != Some(home), id.slot / SIZE, standing)
            });
        }
        // The highest office takes the head's place, and a child a child's.
        gentry
            .sort_by_key(|(id, person, _)| (person.offices().next().is_none(), person.offices().min(), *id));
        for (id, person, home) in gentry {
            let (age, grown) = (person.age(turn), content.people.working_age.least);
            let places = residents
                .get(&Some(home))
                .into_iter()
                .flatten()
                .copied()
                .filter(|&it| members[it].notable.is_none());
            if let Some(place) = places.min_by_key(|&it| (members[it].age < grown) != (age < grown)) {
                (members[place].notable, members[place].age) = (Some(id), age);
            }
        }
        hire(&mut members, view, community, staffing, met, content);
        Self { members, residents }
    }

    pub(super) fn find(&self, id: PersonId) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    pub(super) fn get(&self, id: PersonId) -> Option<&Member> {
        self.find(id).map(|index| &self.members[index])
    }

    pub(super) fn residents(&self, home: Option<BuildingId>) -> &[usize] {
        self.residents.get(&home).map_or(&[], Vec::as_slice)
    }

    /// A home's residents, in the order in which they take its stations: those who keep house first.
    pub(super) fn keepers(&self, home: Option<BuildingId>) -> Vec<usize> {
        let mut keepers = self.residents(home).to_vec();
        keepers.sort_by_key(|&index| match self.members[index].job {
            Job::Housekeeping => 0,
            Job::Retired | Job::Seeking => 1,
            Job::Post(..) | Job::Builder(_) => 2,
            Job::Child | Job::Owner => 3,
        });
        keepers
    }
}

/// Never empty.
fn homes(view: &CityView, community: Community, content: &Content) -> Vec<Home> {
    let homes = view.buildings.in_use_at(community.settlement).map(|building| Home {
        building: Some(building.id),
        lot: building.lot,
        beds: content.buildings[building.kind].beds.into(),
        at: building.bounds.centre(),
    });
    let mut homes: Vec<_> = homes.filter(|home| home.beds > 0).collect();
    if homes.is_empty() {
        homes.push(Home { building: None, lot: CAMP, beds: SIZE.into(), at: view.buildings.town.centre() });
    }
    homes
}

/// At least `count` people. Homes fill evenly, and take lodgers only when every bed is taken.
fn by_claim_to_a_bed(homes: &[Home], count: usize, view: &CityView, turn: u32) -> Vec<PersonId> {
    let beds: usize = homes.iter().map(|home| home.beds).sum();
    let (lodgers, size) = (count.saturating_sub(beds).div_ceil(homes.len()), usize::from(SIZE));
    let mut claims = Vec::new();
    for home in homes {
        let (families, places) = (home.beds.div_ceil(size), (home.beds + lodgers).min(count));
        let household = |number| Household::new(view.city.id, view.city.seed, home.lot, number as u16);
        let shared = families.min(places);
        let households: Vec<_> =
            (0..shared.max(places.div_ceil(size))).map(|number| household(number).members(turn)).collect();
        let lateness = household(0).seed.unit();
        claims.extend((0..places).map(|place| {
            let id = match place < families * size {
                true => households[place % families][place / families],
                false => households[place / size][place % size],
            };
            ((place as f32 + lateness) / home.beds as f32, id)
        }));
    }
    claims.sort_by(|a, b| a.0.total_cmp(&b.0));
    claims.into_iter().map(|(_, id)| id).collect()
}
