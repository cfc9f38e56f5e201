//! What the character sees now, and remembers having seen.

use std::collections::{BTreeMap, BTreeSet};

use burgage_grid::{CHUNK_SIZE, Cell, Grid};

use crate::{
    character::{Character, Thief},
    prelude::*,
};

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

/// Where guards are known to walk.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trails(pub(crate) BTreeSet<Spot>);

/// Marks an actor whose sight the character shares.
#[derive(Component)]
pub(crate) struct Lookout;

pub(crate) fn update_sight(
    character: Res<Character>,
    thief: Res<Thief>,
    lookouts: Query<&Position, With<Lookout>>,
    tiles: Res<TileMap>,
    mut sight: ResMut<Sight>,
) {
    let (at, reach) = (character.at(), tiles.content().life.sight.get().into());
    let eyes = [at].into_iter().chain(thief.peek_from(at)).chain(lookouts.iter().map(|it| it.at));
    sight.0 = eyes.map(|eye| (eye.floor, tiles.view(eye, reach))).collect();
}

pub(crate) fn remember_sight(sight: Res<Sight>, mut memory: ResMut<Memory>) {
    for (floor, seen) in &sight.0 {
        seen.iter().filter(|(_, is_seen)| **is_seen).for_each(|(tile, _)| memory.note(tile.on(*floor)));
    }
}

/// Updates [`Sight`] between steps.
pub(crate) fn survey(world: &mut World) {
    tile_map(world);
    world.run_system_cached(update_sight).expect("there is a character");
}

/// The same, and remembers what is seen.
pub(crate) fn look_about(world: &mut World) {
    survey(world);
    world.run_system_cached(remember_sight).expect("a game is installed");
}
