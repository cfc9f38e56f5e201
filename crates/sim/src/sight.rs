//! What the character sees now, and remembers having seen.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use burgage_grid::{CHUNK_SIZE, Cell, Floor, Grid, Spot, Tile};
use serde::{Deserialize, Serialize};

use crate::{Character, ground::Ground};

/// The tiles in sight. It is derived, and so not saved.
#[derive(Resource, Default)]
pub struct Sight(Vec<(Floor, Grid<Tile, bool>)>);

impl Sight {
    pub fn sees(&self, spot: Spot) -> bool {
        self.0.iter().any(|(floor, seen)| *floor == spot.floor && seen.get(spot.tile) == Some(&true))
    }
}

/// Every tile that has been in sight: a bit for each, in a row of bits for each row of a chunk.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory(#[serde(with = "burgage_grid::pairs")] BTreeMap<(Cell, Floor), [u32; CHUNK_SIZE as usize]>);

impl Memory {
    pub fn holds(&self, Spot { tile, floor }: Spot) -> bool {
        let local = tile.local();
        self.0.get(&(tile.cell(), floor)).is_some_and(|rows| rows[local.y as usize] >> local.x & 1 == 1)
    }

    pub(crate) fn note(&mut self, Spot { tile, floor }: Spot) {
        let local = tile.local();
        self.0.entry((tile.cell(), floor)).or_default()[local.y as usize] |= 1 << local.x;
    }
}

pub(crate) fn look_about(world: &mut World) {
    survey(world);
    world.resource_scope(|world, mut memory: Mut<Memory>| {
        for (floor, seen) in &world.resource::<Sight>().0 {
            seen.iter().filter(|(_, is_seen)| **is_seen).for_each(|(tile, _)| memory.note(tile.on(*floor)));
        }
    });
}

pub(crate) fn survey(world: &mut World) {
    let eyes = world
        .get_resource::<Character>()
        .map(Character::at)
        .into_iter()
        .chain(crate::stealth::peeking(world))
        .chain(crate::story::eyes(world))
        .collect::<Vec<_>>();
    let views = Ground::with(world, |ground, _| {
        let reach = ground.content().life.sight.get().into();
        eyes.into_iter().map(|eye| (eye.floor, ground.view(eye, reach))).collect()
    });
    world.insert_resource(Sight(views));
}
