//! What is saved of the townsfolk: those nearby, those who have been met, the news, and what has been heard.

use burgage_atlas::Atlas;
use burgage_economy::{Inconsistency, is_on_map, require};

use crate::{
    nearby::{LastStep, TownspersonRecord, townsfolk},
    news::News,
    people::{Acquaintances, Hiring, RollCache},
    prelude::*,
    talk::{Journal, Lull},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FolkState {
    nearby: Vec<TownspersonRecord>,
    last_step: LastStep,
    hiring: Hiring,
    met: Acquaintances,
    news: News,
    journal: Journal,
    lull: Lull,
}

impl FolkState {
    pub fn read(world: &World) -> Self {
        Self {
            nearby: townsfolk(world).iter().map(|it| it.record()).collect(),
            last_step: world.resource::<LastStep>().clone(),
            hiring: world.resource::<Hiring>().clone(),
            met: world.resource::<Acquaintances>().clone(),
            news: world.resource::<News>().clone(),
            journal: world.resource::<Journal>().clone(),
            lull: *world.resource(),
        }
    }

    pub fn install(self, world: &mut World) {
        world.spawn_batch(self.nearby);
        world.insert_resource(self.last_step);
        world.insert_resource(self.hiring);
        world.insert_resource(self.met);
        world.insert_resource(self.news);
        world.insert_resource(self.journal);
        world.insert_resource(self.lull);
        world.insert_resource(RollCache::default());
    }

    pub fn check(&self, atlas: &Atlas) -> Result<(), Inconsistency> {
        let spots = self.nearby.iter().flat_map(|it| it.path.0.iter().chain([&it.position.at]));
        let is_placed =
            spots.chain(&self.last_step.held_open).all(|at| atlas.cells().contains(at.tile.cell()));
        require(is_placed && self.nearby.is_sorted_by(|a, b| a.id < b.id), "the townsfolk are out of place")?;
        let mut cities = self.news.cities().chain(self.journal.places().map(|(city, _)| city));
        require(cities.all(|city| city.index() < atlas.sites.len()), "it names a city that does not exist")?;
        require(self.journal.places().all(|(_, tile)| is_on_map(atlas, tile)), "a place is off the map")
    }
}
