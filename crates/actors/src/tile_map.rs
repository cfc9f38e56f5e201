//! The world's tiles as they are now, for whoever walks or looks about.

use std::{
    collections::BTreeSet,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use burgage_chunk::{Interiors, Sources, TileCache, TileData};
use burgage_content::{
    Content,
    schema::{Passage, Purpose},
};
use burgage_economy::{ReadEconomy, TownsChanging};
use burgage_grid::{Floor, Grid, can_step, field_of_view};

use burgage_layout::Use;

use crate::prelude::*;

/// What has been done to doors and locks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Doors {
    pub open: BTreeSet<Spot>,
    /// Containers too.
    pub unlocked: BTreeSet<Spot>,
    /// Traps that are set and have been spotted, which a way goes round if it can.
    pub shunned: BTreeSet<Spot>,
}

/// Whether a locked door stops somebody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    None,
    All,
}

/// Outside a step, get it from [`tile_map`].
#[derive(Resource, Default)]
pub struct TileMap {
    pub doors: Doors,
    pub interiors: Interiors,
    sources: OnceLock<Sources>,
    tiles: Mutex<TileCache>,
    /// Counts the times that the towns have changed.
    edition: u64,
}

impl TileMap {
    pub fn is_outdoors(&self, spot: Spot) -> bool {
        let usage = self.get(spot).town.map(|town| town.usage);
        spot.floor == Floor::GROUND && !matches!(usage, Some(Use::Room | Use::Wall | Use::Door))
    }

    pub fn new(doors: Doors, interiors: Interiors) -> Self {
        Self { doors, interiors, ..Self::default() }
    }

    /// A copy of the game's map as it is now, which another thread can read.
    pub fn detached(world: &World) -> Self {
        let game = world.resource::<Self>();
        let (doors, interiors) = (game.doors.clone(), game.interiors.clone());
        Self { sources: sources(world).into(), edition: game.edition, ..Self::new(doors, interiors) }
    }

    /// Takes from an earlier copy the tiles that are still right.
    pub(crate) fn reuse(&mut self, mut earlier: TileCache) {
        earlier.refresh(self.sources());
        self.tiles = Mutex::new(earlier);
    }

    pub(crate) fn into_cache(self) -> TileCache {
        self.tiles.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn sources(&self) -> &Sources {
        self.sources.get().expect("`tile_map` is called before the map is read")
    }

    fn cache(&self) -> MutexGuard<'_, TileCache> {
        self.tiles.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn get(&self, spot: Spot) -> TileData {
        *self.cache().get(self.sources(), spot)
    }

    #[inline]
    pub fn content(&self) -> &Content {
        &self.sources().content
    }

    pub fn fresh_sources(&self, economy: &dyn ReadEconomy) -> Sources {
        let (content, fields) = (economy.content().clone(), economy.geography().fields().clone());
        Sources { content, fields, towns: economy.towns(), interiors: self.interiors.clone() }
    }

    /// Changes whenever the towns do, so that a cache can tell that it is out of date.
    pub(crate) fn edition(&self) -> u64 {
        self.edition
    }

    pub fn passage(&self, spot: Spot) -> Option<Passage> {
        self.get(spot).passage(self.content())
    }

    pub fn is_room(&self, spot: Spot) -> bool {
        self.get(spot).town.is_some_and(|town| town.usage == burgage_layout::Use::Room)
    }

    pub fn is_door(&self, spot: Spot) -> bool {
        self.passage(spot) == Some(Passage::Door)
    }

    /// The furnishing that stands at a spot.
    pub fn thing(&self, spot: Spot) -> Option<&Detail> {
        self.get(spot).thing.map(|thing| &self.content().details[thing])
    }

    pub fn serves(&self, spot: Spot, purpose: Purpose) -> bool {
        self.thing(spot).is_some_and(|thing| thing.serves(purpose))
    }

    /// The spots that somebody [`can_reach`] from where they stand, their own too.
    pub fn reachable_from(&self, from: Spot) -> impl Iterator<Item = Spot> {
        let around = Area::around(from.tile, 1).iter().map(move |tile| tile.on(from.floor));
        around.filter(move |&to| can_reach(self, from, to))
    }

    pub fn is_locked(&self, spot: Spot) -> bool {
        self.get(spot).lock.is_some() && !self.doors.unlocked.contains(&spot)
    }

    /// Whether somebody with no keys could stand there.
    pub fn is_open(&self, spot: Spot) -> bool {
        self.admits(spot, Keys::None)
    }

    pub fn admits(&self, spot: Spot, keys: Keys) -> bool {
        let data = self.get(spot);
        data.is_walkable(self.content())
            && (data.lock.is_none() || keys == Keys::All || self.doors.unlocked.contains(&spot))
    }

    /// Whether it is a door that has not been left open.
    pub fn is_shut(&self, spot: Spot) -> bool {
        self.is_door(spot) && !self.doors.open.contains(&spot)
    }

    pub fn blocks_sight(&self, spot: Spot) -> bool {
        self.get(spot).blocks_sight(self.content()) && !self.doors.open.contains(&spot)
    }

    pub fn view(&self, from: Spot, reach: i32) -> Grid<Tile, bool> {
        field_of_view(from.tile, reach, |tile| self.blocks_sight(tile.on(from.floor)))
    }

    /// Where one step can lead, by stairs too.
    pub fn moves(&self, from: Spot, keys: Keys) -> impl Iterator<Item = Spot> + use<> {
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
}

/// The map, brought up to date with the towns.
pub fn tile_map(world: &World) -> &TileMap {
    let map = world.resource::<TileMap>();
    map.sources.get_or_init(|| {
        let sources = sources(world);
        map.cache().refresh(&sources);
        sources
    });
    map
}

/// Lets go of the towns, which would otherwise have to be copied before they changed.
pub(crate) fn release_towns(_: On<TownsChanging>, mut map: ResMut<TileMap>) {
    map.sources.take();
    map.edition += 1;
}

/// Everything that the game's tiles are made from, as it is now.
pub fn sources(world: &World) -> Sources {
    world.resource::<TileMap>().fresh_sources(world)
}

/// Whether the door at a spot has been left open.
pub fn is_door_open(world: &World, spot: Spot) -> bool {
    world.resource::<TileMap>().doors.open.contains(&spot)
}

/// Whether the lock at a spot has been opened.
pub fn is_unlocked(world: &World, spot: Spot) -> bool {
    world.resource::<TileMap>().doors.unlocked.contains(&spot)
}

/// Whether a spot is within arm's reach of another. Nobody reaches through the corner where two walls meet.
pub fn can_reach(tiles: &TileMap, from: Spot, to: Spot) -> bool {
    from.is_beside(to)
        && from.towards(to).filter(|dir| dir.is_diagonal()).is_none_or(|dir| {
            [-1, 1].into_iter().any(|turn| {
                let side = tiles.get(from.step(dir.turned(turn)));
                !tiles.content().tiles[side.top()].blocks_sight
            })
        })
}

/// Whether there is nothing on a tile but its ground.
pub fn is_clear(tiles: &TileMap, spot: Spot) -> bool {
    let data = tiles.get(spot);
    data.is_walkable(tiles.content()) && data.thing.is_none() && data.passage(tiles.content()).is_none()
}
