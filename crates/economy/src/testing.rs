//! Small worlds and shortcuts for the tests of this layer and of those above it.

use std::ops::ControlFlow;

use burgage_atlas::WorldSettings;
use burgage_chunk::{Sources, TileCache};
use burgage_content::Files;
use burgage_grid::flood;
use burgage_history::Event;
use burgage_layout::Use;

use crate::{
    city::CityView,
    founding::found_cities,
    prelude::*,
    read::{ReadEconomy, city_views},
    state::EconomyState,
};

/// As crowded with cities as the default world, and a quarter of its area.
pub fn small(seed: &str) -> WorldSettings {
    WorldSettings { width: 128, height: 128, cities: 10, ..WorldSettings::new(seed) }
}

pub fn founded(settings: &WorldSettings) -> EconomyState {
    let content = Content::built_in();
    let atlas = burgage_worldgen::generate(settings, &content, |_| ControlFlow::Continue(())).unwrap();
    found_cities(atlas, &content, |_, _| ControlFlow::Continue(())).unwrap()
}

/// The built-in content under other rules.
pub fn content_with(change: impl FnOnce(&mut Content)) -> Arc<Content> {
    let mut content = Content::load(Files::built_in()).unwrap();
    change(&mut content);
    Arc::new(content)
}

pub fn city_ids(world: &World) -> impl Iterator<Item = CityId> + use<> {
    world.atlas().city_ids()
}

pub fn largest(world: &World) -> CityId {
    city_views(world).max_by_key(|view| view.people.count).unwrap().city.id
}

pub fn events(world: &World, category: Category) -> Vec<Event> {
    let all = world.resource::<History>().events().iter();
    all.filter(|event| event.category() == category).cloned().collect()
}

/// Makes carriage dearer than any good is worth, and leaves the roads open to migrants.
pub fn cut_trade(content: &mut Content) {
    let trade = &mut content.economy.trade;
    trade.cart.fare = 1e6.try_into().unwrap();
    trade.ship.fare = trade.cart.fare;
}

/// In order of id.
pub fn views(world: &World) -> impl Iterator<Item = CityView<'_>> {
    city_views(world)
}

/// Those of towns and villages alike that cannot be walked to from the centre, over the tiles that the game shows.
pub fn unreachable_doors(world: &World) -> Vec<(CityId, Tile)> {
    let (content, mut shut) = (world.content(), Vec::new());
    let sources = Sources::new(content.clone(), world.geography().fields().clone(), world.towns());
    for (city, town) in city_ids(world).zip(&sources.towns) {
        let mut tiles = TileCache::default();
        let mut is_outdoors = |tile: Tile| {
            let data = tiles.get(&sources, tile);
            data.is_walkable(content) && data.town.is_none_or(|part| part.usage != Use::Room)
        };
        for settlement in town.settlements() {
            let doors = town
                .buildings_of(settlement)
                .filter(|it| it.is_finished() && it.has_roof())
                .map(|it| it.doors[0]);
            let (doors, centre): (Vec<_>, _) = (doors.collect(), town.centre_of(settlement));
            let Some(area) =
                Area::bounding(doors.iter().copied().chain([centre])).filter(|_| !doors.is_empty())
            else {
                continue;
            };
            let start = Area::around(centre, 2)
                .iter()
                .filter(|&tile| is_outdoors(tile))
                .min_by_key(|tile| tile.steps_to(centre));
            let within = area.grown(48).intersection(world.atlas().cells().tiles());
            let reached = flood(start.unwrap_or(centre), within, &mut is_outdoors);
            shut.extend(doors.into_iter().filter(|&door| !reached[door]).map(|door| (city, door)));
        }
    }
    shut
}
