//! What is saved of doors, furnishings, flames and noises. Each kind of actor is saved by its own layer.

use bevy_ecs::entity_disabling::Disabled;
use burgage_atlas::Atlas;
use burgage_chunk::Interiors;
use burgage_economy::{Inconsistency, is_on_map, require};

use crate::{
    actor::Position,
    hearing::{Noise, Noises},
    light::{Doused, LampCache},
    prelude::*,
    things::Taken,
    tile_map::{Doors, TileMap},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActorsState {
    doors: Doors,
    interiors: Interiors,
    taken: Taken,
    doused: Doused,
    unheard: Vec<Noise>,
}

impl ActorsState {
    pub fn read(world: &World) -> Self {
        let TileMap { doors, interiors, .. } = world.resource();
        Self {
            doors: doors.clone(),
            interiors: interiors.clone(),
            taken: world.resource::<Taken>().clone(),
            doused: world.resource::<Doused>().clone(),
            unheard: world.resource::<Noises>().unheard.clone(),
        }
    }

    /// Also removes every actor, so it comes before the layers that spawn them.
    pub fn install(self, world: &mut World) {
        let mut actors = world.query_filtered::<Entity, (With<Position>, Allow<Disabled>)>();
        for actor in actors.iter(world).collect::<Vec<_>>() {
            world.despawn(actor);
        }
        world.insert_resource(TileMap::new(self.doors, self.interiors));
        world.insert_resource(self.taken);
        world.insert_resource(self.doused);
        world.insert_resource(LampCache::default());
        world.insert_resource(Noises::default());
        world.resource_mut::<Noises>().unheard = self.unheard;
    }

    pub fn check(&self, atlas: &Atlas) -> Result<(), Inconsistency> {
        let world = atlas.cells().grown(1).tiles();
        self.interiors.kept().values().try_for_each(|kept| kept.check(world)).map_err(Inconsistency)?;
        let mut spots = self.doused.0.keys().chain(self.unheard.iter().map(|noise| &noise.at));
        require(spots.all(|spot| is_on_map(atlas, spot.tile)), "a flame or a noise is off the map")
    }
}
