//! The economy alone, over days and centuries.

mod century;
mod continuity;
mod events;
mod experiments;
mod growth;
mod orders;
mod powers;
mod ruling;
mod townscape;

use std::sync::LazyLock;

use bevy_app::App;
use burgage_atlas::WorldSettings;
use burgage_history::HistoryPlugin;

use crate::{
    EconomyPlugin,
    audit::{Holdings, Imbalance, audit_with},
    city::{Cities, Coffers, Market, People, edit},
    ledger::Ledger,
    orders::{CityOrder, OrderRefusal, give_order},
    prelude::*,
    read::{ReadEconomy, populations, town},
    state::EconomyState,
    testing::*,
    turn::pass_turn,
    view::{report, summaries},
};

/// A small world on its first day.
static NEW: LazyLock<EconomyState> = LazyLock::new(|| founded(&small("oak")));

/// The same world after the default years of history.
static GROWN: LazyLock<EconomyState> = LazyLock::new(|| {
    let mut world = resume(&NEW);
    pass_years(&mut world, 10);
    EconomyState::read(&world)
});

fn resume(state: &EconomyState) -> World {
    new_world(state, Content::built_in())
}

/// The same game under other rules.
fn resume_with(state: &EconomyState, change: impl FnOnce(&mut Content)) -> World {
    new_world(state, content_with(change))
}

fn new_world(state: &EconomyState, content: Arc<Content>) -> World {
    let mut world = std::mem::take(App::empty().add_plugins((HistoryPlugin, EconomyPlugin)).world_mut());
    state.clone().install(&mut world, content);
    world
}

fn pass_days(world: &mut World, days: u32) {
    (0..days).for_each(|_| pass_turn(world));
}

fn audit(world: &World) -> Result<(), Imbalance> {
    audit_with(world, Holdings::default())
}

fn pass_years(world: &mut World, years: u32) {
    pass_days(world, years * DAYS_PER_YEAR);
}

fn kind(name: &str) -> Id<BuildingKind> {
    Content::built_in().buildings.find(name).unwrap()
}

fn people(world: &World) -> u32 {
    populations(world).iter().sum()
}

fn buildings_of(world: &World, city: CityId) -> impl Iterator<Item = &Arc<Building>> {
    town(world, city).unwrap().buildings()
}

/// Destroys all of a city's stock and coin, and books the loss.
fn plunder(world: &mut World, city: CityId) {
    let mut market = edit::<Market>(world, city);
    let goods: Vec<_> =
        market.iter_mut().map(|(good, stall)| (good, std::mem::take(&mut stall.stock))).collect();
    let mut coffers = edit::<Coffers>(world, city);
    let coin = std::mem::take(&mut coffers.treasury) + std::mem::take(&mut coffers.purse);
    let mut ledger = world.resource_mut::<Ledger>();
    ledger.coin.spending += coin;
    goods.into_iter().for_each(|(good, amount)| ledger.goods[good].lost += u64::from(amount));
}
