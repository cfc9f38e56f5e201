//! Everything that the people of one town know today and might mention.

mod abroad;
mod affairs;
mod building;
mod events;
mod people;
mod town;
mod trade;

use burgage_atlas::Atlas;
use burgage_history::{RealmId, ago};

use super::fact::Fact;
use crate::{news::Hearsay, prelude::*};

/// For this many days a thing is news, and the talk of the town where it happened.
const FRESH: u32 = 45;

type FactSource = fn(&Locality) -> Vec<Fact>;

/// What higher layers give townsfolk to talk about.
#[derive(Resource, Default)]
pub struct FactSources(pub Vec<FactSource>);

pub fn known_in(world: &World, city: CityId) -> Vec<Fact> {
    let Some(view) = world.city(city).filter(|view| view.people.count > 0) else { return Vec::new() };
    let local = Locality {
        world,
        content: world.content(),
        atlas: world.atlas(),
        hearsay: Hearsay::of(world, city),
        today: world.clock().turn(),
        city,
        view,
        realm: world.cast().allegiances.iter().rfind(|change| change.1 == city).and_then(|change| change.2),
    };
    let own: [FactSource; 6] =
        [events::facts, trade::facts, abroad::facts, building::facts, town::facts, people::facts];
    own.iter().chain(&world.resource::<FactSources>().0).flat_map(|source| source(&local)).collect()
}

/// The world, from one town.
pub struct Locality<'w> {
    pub world: &'w World,
    pub content: &'w Content,
    pub atlas: &'w Atlas,
    pub hearsay: Hearsay,
    pub today: u32,
    pub city: CityId,
    pub view: CityView<'w>,
    realm: Option<RealmId>,
}

impl Locality<'_> {
    fn name(&self, city: CityId) -> &str {
        &self.atlas.site(city).name.text
    }

    /// A fact about this town as a whole.
    fn fact(&self, subject: Subject) -> Fact {
        Fact::new(subject, self.city, self.atlas.site(self.city).centre)
    }

    pub fn fact_at(&self, subject: Subject, building: &Building) -> Fact {
        let mut fact = Fact::new(subject, self.city, building.bounds.centre());
        fact.building = Some(building.id);
        fact
    }

    /// A fact that names a town, and leads there on the map.
    fn fact_of(&self, subject: Subject, city: CityId) -> Fact {
        Fact::new(subject, city, self.atlas.site(city).centre).with("place", self.name(city))
    }

    fn dated(&self, mut fact: Fact, turn: u32) -> Fact {
        fact.turn = Some(turn);
        fact.with("when", ago(turn, self.today))
    }

    /// Something that happened, here or elsewhere. It is told less as it grows stale.
    pub fn event(&self, subject: Subject, city: CityId, turn: u32) -> Fact {
        let (is_here, is_fresh) = (city == self.city, self.today.saturating_sub(turn) <= FRESH);
        let interest = if is_fresh { 2.0 } else { 0.6 } * if is_here { 1.5 } else { 1.0 };
        self.dated(self.fact_of(subject, city), turn)
            .marked("here", is_here)
            .marked("fresh", is_fresh)
            .weighted(interest)
    }
}
