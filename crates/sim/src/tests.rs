//! Whole games, played with no window, and what the tests of them share.

mod actions;
mod burglar;
mod campaign;
mod century;
mod character;
mod claims;
mod continuity;
mod crew;
mod experiments;
mod folk;
mod gold;
mod handling;
mod heists;
mod history;
mod life;
mod news;
mod stealth;
mod story;
mod talk;
mod trespass;

use std::{
    ops::ControlFlow,
    sync::{Arc, LazyLock},
};

use bevy_ecs::prelude::*;
use burgage_atlas::{CityId, WorldSettings};
use burgage_content::{Content, Files};

use crate::{action::edit, *};

/// A small world on its first day.
static NEW: LazyLock<Snapshot> = LazyLock::new(|| founded(&small("oak")));
/// The same world after the default years of history.
static GROWN: LazyLock<Snapshot> = LazyLock::new(|| {
    let mut world = resume(&NEW);
    pass_years(&mut world, 10);
    snapshot(&world)
});

/// The grown world, with a character in its largest city.
pub(crate) fn played() -> World {
    let mut world = resume(&GROWN);
    let city = largest(&world);
    act(&mut world, Action::Arrive(city)).unwrap();
    world
}

/// As crowded with cities as the default world, and a quarter of its area.
fn small(seed: &str) -> WorldSettings {
    WorldSettings { width: 128, height: 128, cities: 10, ..WorldSettings::new(seed) }
}

fn founded(settings: &WorldSettings) -> Snapshot {
    let content = Content::built_in();
    found(burgage_worldgen::generate(settings, &content, |_| ControlFlow::Continue(())).unwrap(), &content)
}

fn resume(snapshot: &Snapshot) -> World {
    new_world(snapshot.clone(), Content::built_in())
}

/// The same game under other rules.
fn resume_with(snapshot: &Snapshot, change: impl FnOnce(&mut Content)) -> World {
    let mut content = Content::load(Files::built_in()).unwrap();
    change(&mut content);
    new_world(snapshot.clone(), Arc::new(content))
}

pub(crate) fn wait(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| act(world, Action::Wait).unwrap());
}

fn pass_days(world: &mut World, days: u32) {
    (0..days).for_each(|_| act(world, Action::PassTurn).unwrap());
}

fn pass_years(world: &mut World, years: u32) {
    pass_days(world, years * DAYS_PER_YEAR);
}

fn city_ids(world: &World) -> impl Iterator<Item = CityId> + use<> {
    world.resource::<Geography>().atlas().city_ids()
}

fn largest(world: &World) -> CityId {
    summaries(world).iter().max_by_key(|city| city.population).unwrap().id
}

fn lines(world: &World, happening: Happening) -> Vec<Entry> {
    world
        .resource::<Chronicle>()
        .entries()
        .iter()
        .filter(|entry| entry.happening == happening)
        .cloned()
        .collect()
}

/// Destroys all of a city's stock and coin, and books the loss.
fn plunder(world: &mut World, city: CityId) {
    let mut market = edit::<city::Market>(world, city);
    let goods: Vec<_> =
        market.iter_mut().map(|(good, stall)| (good, std::mem::take(&mut stall.stock))).collect();
    let mut coffers = edit::<city::Coffers>(world, city);
    let coin = std::mem::take(&mut coffers.treasury) + std::mem::take(&mut coffers.purse);
    let mut ledger = world.resource_mut::<Ledger>();
    ledger.coin.spending += coin;
    goods.into_iter().for_each(|(good, amount)| ledger.goods[good].lost += u64::from(amount));
}

/// Makes carriage dearer than any good is worth, and leaves the roads open to migrants.
fn cut_trade(content: &mut Content) {
    let trade = &mut content.economy.trade;
    trade.cart.fare = 1e6.try_into().unwrap();
    trade.ship.fare = trade.cart.fare;
}
