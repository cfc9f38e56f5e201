//! The whole map as it was on an earlier turn.

use std::sync::Arc;

use bevy_ecs::world::World;
use burgage_atlas::Headcounts;
use burgage_chunk::Sources;
use burgage_economy::{City, ReadEconomy, Villages, annals, of_every_city};
use burgage_history::RealmId;

pub struct Past {
    pub sources: Sources,
    /// Neither a village's people nor a town's calling is recorded, so a village has its beds and a town none.
    pub headcounts: Headcounts,
    /// By [`CityId`](burgage_atlas::CityId).
    pub realms: Vec<Option<RealmId>>,
}

pub fn past(world: &World, turn: u32) -> Past {
    let towns = of_every_city::<City>(world).take_while(|city| city.founded <= turn).count();
    let (mut sources, atlas) = (burgage_actors::sources(world), Arc::new(world.atlas().as_of(turn, towns)));
    sources.towns = sources.towns[..towns].iter().map(|town| Arc::new(town.as_of(turn))).collect();
    let people = atlas.city_ids().map(|city| {
        let samples = annals(world, city);
        (
            samples
                .iter()
                .rfind(|sample| sample.turn <= turn)
                .or(samples.first())
                .map_or(1, |it| it.population),
            None,
        )
    });
    let mut villages = vec![0; atlas.villages.len()];
    for (town, of_town) in sources.towns.iter().zip(of_every_city::<Villages>(world)) {
        for village in of_town.list.iter().filter(|village| village.id.index() < atlas.villages.len()) {
            let homes = town.roll_of(village.settlement).filter(|it| it.is_in_use());
            villages[village.id.index()] =
                homes.map(|it| u32::from(sources.content.buildings[it.kind].beds)).sum();
        }
    }
    let headcounts = Headcounts { cities: people.collect(), villages };
    sources.fields = Arc::new(sources.fields.with_atlas(atlas));
    Past { sources, headcounts, realms: world.cast().realms_on(turn, towns) }
}
