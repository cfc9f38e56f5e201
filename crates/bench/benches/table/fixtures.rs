//! The worlds that are measured.

use std::{
    ops::ControlFlow,
    sync::{Arc, LazyLock},
};

use bevy_ecs::world::World;
use burgage_atlas::{Atlas, Fields, WorldSettings};
use burgage_content::{Content, Files};
use burgage_sim::{Action, CitySummary, DAYS_PER_YEAR, Snapshot};

pub(crate) const SEED: &str = "bench";

pub(crate) fn square(side: u32, cities: u32) -> WorldSettings {
    WorldSettings { width: side, height: side, cities, ..WorldSettings::new(SEED) }
}

/// Ten times the default world's cells and cities.
pub(crate) fn tenfold() -> WorldSettings {
    square(810, 400)
}

pub(crate) fn atlas(settings: &WorldSettings, content: &Arc<Content>) -> Atlas {
    burgage_worldgen::generate(settings, content, |_| ControlFlow::Continue(()))
        .expect("the settings are valid")
}

pub(crate) fn default_fields() -> Arc<Fields> {
    Arc::new(Fields::new(Arc::new(atlas(&WorldSettings::new(SEED), &Content::built_in()))))
}

pub(crate) fn content_with(change: impl FnOnce(&mut Content)) -> Arc<Content> {
    let mut content = Content::load(Files::built_in()).expect("the built-in content loads");
    change(&mut content);
    Arc::new(content)
}

pub(crate) fn grown(settings: &WorldSettings, years: u32, content: &Arc<Content>) -> World {
    let founded = burgage_sim::found(atlas(settings, content), content);
    let mut world = burgage_sim::new_world(founded, content.clone());
    pass_years(&mut world, years);
    world
}

/// The default world after 50 years.
pub(crate) fn old_world(content: Arc<Content>) -> World {
    static OLD: LazyLock<Snapshot> =
        LazyLock::new(|| burgage_sim::snapshot(&grown(&WorldSettings::new(SEED), 50, &Content::built_in())));
    burgage_sim::new_world(OLD.clone(), content)
}

/// The smallest city that is large enough.
pub(crate) fn city_of(world: &World, is_enough: impl Fn(&CitySummary) -> bool) -> CitySummary {
    let cities = burgage_sim::summaries(world).into_iter().filter(is_enough);
    cities.min_by_key(|city| city.population).expect("a city has grown that far")
}

pub(crate) fn act(world: &mut World, action: Action) {
    burgage_sim::act(world, action).expect("nothing stands in the way");
}

pub(crate) fn pass_years(world: &mut World, years: u32) {
    (0..years * DAYS_PER_YEAR).for_each(|_| act(world, Action::PassTurn));
}
