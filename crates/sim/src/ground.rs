//! The world's tiles as they are now, for whoever walks or looks about.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use burgage_chunk::{Interiors, Sources, TileCache, TileData};
use burgage_content::{Content, schema::Passage};
use burgage_grid::{Area, Coord, Dir, Grid, Spot, Tile, can_step, field_of_view};
use pathfinding::prelude::astar;
use serde::{Deserialize, Serialize};

use crate::geography;

/// How far outside the rectangle of its ends a way may lead, in tiles.
const DETOUR: i32 = 48;
/// What a step costs when ways are compared.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;
const SHUNNED: i32 = 400 * STRAIGHT;

/// What has been done to doors and locks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Doors {
    pub(crate) open: BTreeSet<Spot>,
    /// Containers too.
    pub(crate) unlocked: BTreeSet<Spot>,
    /// Traps that are set and have been spotted, which a way goes round if it can.
    pub(crate) shunned: BTreeSet<Spot>,
}

/// Whether a locked door stops somebody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keys {
    None,
    All,
}

#[derive(Resource, Default)]
pub(crate) struct Ground {
    pub(crate) doors: Doors,
    pub(crate) interiors: Interiors,
    sources: Option<Sources>,
    tiles: TileCache,
    /// Counts the times that the towns have changed.
    edition: u64,
}

impl Ground {
    pub(crate) fn new(doors: Doors, interiors: Interiors) -> Self {
        Self { doors, interiors, ..Self::default() }
    }

    /// Catches up with the towns. It is quick when nothing has changed.
    pub(crate) fn ready(world: &mut World) {
        if !world
            .resource::<Self>()
            .sources
            .as_ref()
            .is_some_and(|sources| geography::is_current(sources, world))
        {
            let sources = geography::sources(world);
            let mut ground = world.resource_mut::<Self>();
            ground.tiles.refresh(&sources);
            ground.sources = Some(sources);
            ground.edition += 1;
        }
    }

    /// Lets go of the towns, which a turn would otherwise have to copy before it changed them.
    pub(crate) fn release(&mut self) {
        self.sources = None;
    }

    /// For plain functions. The world that `work` gets lacks the ground, so no time may pass in it.
    pub(crate) fn with<R>(world: &mut World, work: impl FnOnce(&mut Self, &mut World) -> R) -> R {
        Self::ready(world);
        world.resource_scope(|world, mut ground: Mut<Self>| work(&mut ground, world))
    }

    #[inline]
    pub(crate) fn sources(&self) -> &Sources {
        self.sources.as_ref().expect("the ground is made ready before it is used")
    }

    #[inline]
    pub(crate) fn content(&self) -> &Content {
        &self.sources().content
    }

    #[inline]
    pub(crate) fn get(&mut self, spot: Spot) -> TileData {
        let sources = self.sources.as_ref().expect("the ground is made ready before it is used");
        *self.tiles.get(sources, spot)
    }

    /// Whatever was worked out from another edition may be out of date.
    pub(crate) fn edition(&self) -> u64 {
        self.edition
    }

    pub(crate) fn passage(&mut self, spot: Spot) -> Option<Passage> {
        self.get(spot).passage(self.content())
    }

    pub(crate) fn is_locked(&mut self, spot: Spot) -> bool {
        self.get(spot).lock.is_some() && !self.doors.unlocked.contains(&spot)
    }

    /// Whether somebody with no keys could stand there.
    pub(crate) fn is_open(&mut self, spot: Spot) -> bool {
        self.admits(spot, Keys::None)
    }

    pub(crate) fn admits(&mut self, spot: Spot, keys: Keys) -> bool {
        let data = self.get(spot);
        data.is_walkable(self.content())
            && (data.lock.is_none() || keys == Keys::All || self.doors.unlocked.contains(&spot))
    }

    pub(crate) fn blocks_sight(&mut self, spot: Spot) -> bool {
        self.get(spot).blocks_sight(self.content()) && !self.doors.open.contains(&spot)
    }

    pub(crate) fn view(&mut self, from: Spot, reach: i32) -> Grid<Tile, bool> {
        field_of_view(from.tile, reach, |tile| self.blocks_sight(tile.on(from.floor)))
    }

    /// Where one step can lead, by stairs too.
    pub(crate) fn moves(&mut self, from: Spot, keys: Keys) -> impl Iterator<Item = Spot> + use<> {
        let around = Area::around(from.tile, 1);
        let open: [bool; 9] =
            std::array::from_fn(|index| self.admits(around.position_of(index).on(from.floor), keys));
        let is_open = |tile| around.index_of(tile).is_some_and(|index| open[index]);
        let level = Dir::ALL.map(|dir| can_step(from.tile, dir, is_open).then(|| from.step(dir)));
        let stairs = self.passage(from);
        let climbs = [
            (from.up(), stairs.is_some_and(Passage::leads_up)),
            (from.down(), stairs.is_some_and(Passage::leads_down)),
        ]
        .map(|(to, leads)| (leads && self.admits(to, keys)).then_some(to));
        level.into_iter().chain(climbs).flatten()
    }

    /// A shortest way, with both of its ends.
    pub(crate) fn find_way(&mut self, from: Spot, to: Spot, keys: Keys) -> Option<Vec<Spot>> {
        self.admits(to, keys).then(|| self.find_way_near(from, to, 0, keys))?
    }

    /// A shortest way to within so many tiles of a spot, on its floor.
    pub(crate) fn find_way_near(&mut self, from: Spot, to: Spot, near: i32, keys: Keys) -> Option<Vec<Spot>> {
        let within = Area::spanning(from.tile, to.tile).grown(DETOUR);
        let shunned = &self.doors.shunned.clone();
        let steps = |&here: &Spot| {
            let cost = move |next: Spot| match here.towards(next).is_some_and(Dir::is_diagonal) {
                _ if shunned.contains(&next) => (next, SHUNNED),
                true => (next, DIAGONAL),
                false => (next, STRAIGHT),
            };
            self.moves(here, keys).filter(move |next| within.contains(next.tile)).map(cost)
        };
        let least_cost = |here: &Spot| {
            let [dx, dy] =
                [here.tile.x - to.tile.x, here.tile.y - to.tile.y].map(|d| (d.abs() - near).max(0));
            STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
        };
        let has_arrived = |here: &Spot| here.floor == to.floor && here.tile.steps_to(to.tile) <= near;
        astar(&from, steps, least_cost, has_arrived).map(|(way, _)| way)
    }
}

/// Whether the door at a spot has been left open.
pub fn is_door_open(world: &World, spot: Spot) -> bool {
    world.resource::<Ground>().doors.open.contains(&spot)
}

/// Whether the lock at a spot has been opened.
pub fn is_unlocked(world: &World, spot: Spot) -> bool {
    world.resource::<Ground>().doors.unlocked.contains(&spot)
}
