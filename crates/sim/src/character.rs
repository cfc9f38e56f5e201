//! The player's character: arriving, walking, travelling, and keeping clear of new walls.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_chunk::{Sources, TileCache, TileData};
use burgage_content::Content;
use burgage_grid::{Area, Coord, Dir, Tile, can_step, flood};
use burgage_language::Named;
use burgage_layout::Use;
use pathfinding::prelude::bfs_reach;
use serde::{Deserialize, Serialize};

use crate::{Clock, Geography, Refusal, SECONDS_PER_DAY, action::pass_seconds, sources};

/// Ground that reaches neither a street nor this many tiles away is an enclosure.
const ENCLOSURE: i32 = 40;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub name: String,
    pub tile: Tile,
    pub facing: Dir,
}

/// The tiles that the character has needed. They are derived, and so not saved.
#[derive(Resource, Default)]
pub(crate) struct Surroundings(TileCache);

/// The world's tiles as they are now.
struct Ground<'a> {
    cache: &'a mut TileCache,
    sources: &'a Sources,
}

impl Ground<'_> {
    fn with<R>(world: &mut World, look: impl FnOnce(&mut Ground) -> R) -> R {
        let sources = sources(world);
        let cache = &mut world.resource_mut::<Surroundings>().0;
        cache.refresh(&sources);
        look(&mut Ground { cache, sources: &sources })
    }

    fn get(&mut self, tile: Tile) -> TileData {
        *self.cache.get(self.sources, tile)
    }

    fn is_open(&mut self, tile: Tile) -> bool {
        self.get(tile).is_walkable(&self.sources.content)
    }

    /// Whether one could stand on a tile, and walk from it to a street or well away.
    fn is_free(&mut self, start: Tile) -> bool {
        let mut is_free = false;
        flood(start, Area::around(start, ENCLOSURE), |tile| {
            let is_open = !is_free && self.is_open(tile);
            is_free |= is_open && (tile.steps_to(start) == ENCLOSURE || is_street(&self.get(tile)));
            is_open
        });
        is_free
    }

    /// The nearest tile that is free, through whatever stands in between.
    fn nearest_free(&mut self, start: Tile) -> Option<Tile> {
        let nearby = bfs_reach(start, |tile| tile.neighbours4());
        nearby.take_while(|tile| tile.steps_to(start) <= ENCLOSURE).find(|&tile| self.is_free(tile))
    }
}

fn is_street(tile: &TileData) -> bool {
    tile.town.is_some_and(|town| {
        matches!(town.usage, Use::Road | Use::Alley | Use::Square | Use::Bridge | Use::Gate)
    })
}

fn centre_of(world: &World, city: CityId) -> Result<Tile, Refusal> {
    let sites = &world.resource::<Geography>().atlas().sites;
    sites.get(city.index()).map(|site| site.centre).ok_or(Refusal::NoSuchCity(city))
}

pub(crate) fn arrive(world: &mut World, city: CityId, content: &Content) -> Result<(), Refusal> {
    let tile = centre_of(world, city)?;
    if world.contains_resource::<Character>() {
        return Err(Refusal::HasCharacter);
    }
    let atlas = world.resource::<Geography>().atlas();
    let language = &atlas.cultures[atlas.site(city).culture.index()].language;
    let name = language.name(content, Named::Person, &[], atlas.seed.branch("character")).text;
    world.insert_resource(Character { name, tile, facing: Dir::South });
    step_aside(world);
    Ok(())
}

/// With no direction, stands still.
pub(crate) fn step(world: &mut World, dir: Option<Dir>, content: &Content) -> Result<(), Refusal> {
    let from = world.get_resource::<Character>().ok_or(Refusal::NoCharacter)?.tile;
    let to = dir.map_or(from, |dir| from.step(dir));
    let is_in_town = Ground::with(world, |ground| {
        let mut obstacle = to;
        let mut is_open = |tile| {
            obstacle = tile;
            ground.is_open(tile)
        };
        if dir.is_some_and(|dir| !can_step(from, dir, &mut is_open)) {
            return Err(Refusal::Blocked(content.tiles[ground.get(obstacle).top()].name.to_lowercase()));
        }
        Ok(ground.get(to).town.is_some())
    })?;
    let mut character = world.resource_mut::<Character>();
    (character.tile, character.facing) = (to, dir.unwrap_or(character.facing));
    let seconds =
        if is_in_town { content.time.town_step_seconds } else { content.time.overland_step_seconds };
    pass_seconds(world, seconds.get());
    Ok(())
}

/// The character walks to the nearest city, and goes on from there as fast as a cart or ship.
/// Nobody is let into a town by night.
pub(crate) fn travel(world: &mut World, city: CityId, content: &Content) -> Result<(), Refusal> {
    let to = centre_of(world, city)?;
    let from = world.get_resource::<Character>().ok_or(Refusal::NoCharacter)?.tile;
    if from == to {
        return Err(Refusal::AlreadyThere);
    }
    let geography = world.resource::<Geography>();
    let atlas = geography.atlas();
    let steps_to = |city: CityId| atlas.site(city).centre.steps_to(from) as u32;
    let nearest = atlas.city_ids().min_by_key(|&city| steps_to(city)).unwrap_or(city);
    let journey = geography.network.journey(nearest, city, atlas, content).ok_or(Refusal::NoWay)?;
    let walk = steps_to(nearest).saturating_mul(content.time.overland_step_seconds.get());
    world.resource_mut::<Character>().tile = to;
    step_aside(world);
    pass_seconds(world, walk.saturating_add((journey.days * SECONDS_PER_DAY as f32) as u32));
    pass_seconds(world, world.resource::<Clock>().seconds_until_day());
    Ok(())
}

/// Moves the character out of anything that has just been built on them or around them.
pub(crate) fn step_aside(world: &mut World) {
    let Some(tile) = world.get_resource::<Character>().map(|character| character.tile) else { return };
    if world.resource::<Geography>().fields().cities_in(Area::around(tile, ENCLOSURE)).next().is_none() {
        return;
    }
    if let Some(free) = Ground::with(world, |ground| ground.nearest_free(tile)).filter(|&free| free != tile) {
        world.resource_mut::<Character>().tile = free;
    }
}
