//! Small worlds and shortcuts for the tests of this layer and of those above it.

use std::ops::ControlFlow;

use burgage_atlas::WorldSettings;
use burgage_content::Files;
use burgage_history::Event;

use crate::{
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
