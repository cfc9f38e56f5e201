//! Everything that the people of one town know today and might mention.

mod abroad;
mod affairs;
mod building;
mod events;
mod prizes;
mod town;
mod trade;

use bevy_ecs::prelude::*;
use burgage_atlas::{Atlas, CityId};
use burgage_content::{Content, schema::Subject};
use burgage_layout::Building;

use super::{english::ago, fact::Fact};
use crate::{Catalog, Clock, Geography, city::CityView, news::Hearsay, view::city_view};

/// For this many days a thing is news, and the talk of the town where it happened.
const FRESH: u32 = 45;

pub(crate) fn known_in(world: &World, city: CityId) -> Vec<Fact> {
    let Some(view) = city_view(world, city).filter(|view| view.people.count > 0) else { return Vec::new() };
    let local = Local {
        world,
        content: &world.resource::<Catalog>().0,
        atlas: world.resource::<Geography>().atlas(),
        hearsay: Hearsay::of(world, city),
        today: world.resource::<Clock>().turn,
        city,
        view,
    };
    let sources = [
        events::facts,
        affairs::facts,
        trade::facts,
        abroad::facts,
        building::facts,
        town::facts,
        prizes::facts,
    ];
    sources.into_iter().flat_map(|source| source(&local)).collect()
}

/// The world, from one town.
struct Local<'w> {
    world: &'w World,
    content: &'w Content,
    atlas: &'w Atlas,
    hearsay: Hearsay,
    today: u32,
    city: CityId,
    view: CityView<'w>,
}

impl Local<'_> {
    fn name(&self, city: CityId) -> &str {
        &self.atlas.site(city).name.text
    }

    /// A fact about this town as a whole.
    fn fact(&self, subject: Subject) -> Fact {
        Fact::new(subject, self.city, self.atlas.site(self.city).centre)
    }

    fn fact_at(&self, subject: Subject, building: &Building) -> Fact {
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
    fn event(&self, subject: Subject, city: CityId, turn: u32) -> Fact {
        let (is_here, is_fresh) = (city == self.city, self.today.saturating_sub(turn) <= FRESH);
        let interest = if is_fresh { 2.0 } else { 0.6 } * if is_here { 1.5 } else { 1.0 };
        self.dated(self.fact_of(subject, city), turn)
            .marked("here", is_here)
            .marked("fresh", is_fresh)
            .weighted(interest)
    }
}
