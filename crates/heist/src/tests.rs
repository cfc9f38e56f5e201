//! Whole games, played with no window, and what the tests of them share.

mod asking;
mod burglar;
mod campaign;
mod career;
mod character;
mod claims;
mod crew;
mod deals;
pub(crate) mod delver;
mod folk;
mod gold;
mod handling;
mod heists;
mod news;
mod stakes;
mod stealth;
mod story;
mod talk;
mod trespass;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use burgage_actors::{ActorsPlugin, ActorsState, is_door_open, is_unlocked, sources, take_noises_to_draw};
use burgage_atlas::WorldSettings;
use burgage_content::schema::{JobStage, Subject};
use burgage_economy::{
    EconomyPlugin, EconomyState, Ledger, People, Shipment, Works, edit_buildings, populations, report,
    summaries,
    testing::{self, city_ids, content_with, cut_trade, events, largest, small},
};
use burgage_folk::{
    Cause, FolkPlugin, FolkState, Journal, PersonId, Register, Tick, crowd, known_in, overhear, people,
    person, residents, townsfolk, workers,
};
use burgage_history::{Category, DAYS_PER_YEAR, HistoryPlugin};
use burgage_layout::{Condition, Part, Way, WayIn};

use crate::{
    HeistPlugin,
    action::{Assignment, CharacterAction as Action, Cue, Deal, Duty, Handling, Scheme, Spending, Thieving},
    character::{Character, arrest, earn, is_sneaking, is_wanted, put},
    figures::{Who, figures},
    guards::{Alert, GuardId, GuardView, PACE, guards, is_private, on_duty, patrols},
    marks::{Mark, mark, marks},
    notices::{spread_word, take_notices},
    pack::{Item, Ware},
    prelude::*,
    refusal::Refusal,
    sight::{Memory, Sight, survey},
    spending::open_taverns,
    story::{Campaign, NextStep, casebook, next_step, scenes, villain},
    time::jump,
    view::exposure,
    walking::way_to,
};

pub(crate) use crate::{
    dispatch::{act, offers},
    state::{HeistState, audit},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    economy: EconomyState,
    actors: ActorsState,
    folk: FolkState,
    heist: HeistState,
}

pub(crate) fn snapshot(world: &World) -> Snapshot {
    Snapshot {
        economy: EconomyState::read(world),
        actors: ActorsState::read(world),
        folk: FolkState::read(world),
        heist: HeistState::read(world),
    }
}

/// Realms are left out, so that a change to their rules does not move the towns that these tests are set in.
fn new_world(snapshot: Snapshot, content: Arc<Content>) -> World {
    let plugins = (HistoryPlugin, EconomyPlugin, ActorsPlugin, FolkPlugin, HeistPlugin);
    installed(std::mem::take(App::empty().add_plugins(plugins).world_mut()), snapshot, content)
}

fn with_realms(snapshot: Snapshot) -> World {
    let plugins =
        (HistoryPlugin, EconomyPlugin, burgage_realms::RealmsPlugin, ActorsPlugin, FolkPlugin, HeistPlugin);
    installed(std::mem::take(App::empty().add_plugins(plugins).world_mut()), snapshot, Content::built_in())
}

fn installed(mut world: World, snapshot: Snapshot, content: Arc<Content>) -> World {
    snapshot.economy.install(&mut world, content);
    burgage_realms::RealmsState::default().install(&mut world);
    snapshot.actors.install(&mut world);
    snapshot.folk.install(&mut world);
    snapshot.heist.install(&mut world);
    world
}

/// The game after it has been saved, checked and loaded.
pub(crate) fn reloaded(world: &World) -> World {
    let content = Content::built_in();
    let read: Snapshot = content
        .with_names(|| rmp_serde::from_slice(&rmp_serde::to_vec_named(&snapshot(world)).unwrap()).unwrap());
    let atlas = &read.economy.atlas;
    assert_eq!(
        [read.economy.check(), read.actors.check(atlas), read.folk.check(atlas), read.heist.check(atlas)],
        [Ok(()); 4]
    );
    resume(&read)
}

fn founded(settings: &WorldSettings) -> Snapshot {
    let (actors, folk, heist) = Default::default();
    Snapshot { economy: testing::founded(settings), actors, folk, heist }
}

/// A square world of a few cities, on its first day.
fn tiny(seed: &str, side: u32, cities: u32) -> Snapshot {
    founded(&WorldSettings { width: side, height: side, cities, ..WorldSettings::new(seed) })
}

/// The same game so many days later.
fn aged(start: &Snapshot, days: u32) -> Snapshot {
    let mut world = resume(start);
    pass_days(&mut world, days);
    snapshot(&world)
}

/// The same game under other rules.
fn resume_with(snapshot: &Snapshot, change: impl FnOnce(&mut Content)) -> World {
    new_world(snapshot.clone(), content_with(change))
}

/// Removes the guards that are not to be kept, on duty or off.
fn keep_guards(world: &mut World, is_kept: impl Fn(GuardId) -> bool) {
    let mut guards = world.query_filtered::<(Entity, &GuardId), Allow<Disabled>>();
    let gone: Vec<_> =
        guards.iter(world).filter(|(_, id)| !is_kept(**id)).map(|(entity, _)| entity).collect();
    gone.into_iter().for_each(|guard| _ = world.despawn(guard));
}

fn is_watched(world: &World, spot: Spot) -> bool {
    let lighting = Lighting::of(world);
    on_duty(world).iter().any(|guard| guard.is_watching() && lighting.can_see(*guard.position, spot))
}

/// A small world on its first day.
static NEW: LazyLock<Snapshot> = LazyLock::new(|| founded(&small("oak")));

/// The same world after the default years of history.
static GROWN: LazyLock<Snapshot> = LazyLock::new(|| aged(&NEW, 10 * DAYS_PER_YEAR));

/// The grown world, with a character in its largest city.
pub(crate) fn played() -> World {
    let mut world = resume(&GROWN);
    let city = largest(&world);
    act(&mut world, Action::Arrive(city)).unwrap();
    world
}

/// The same, with a character who has brought so much more coin.
fn with_purse(coin: u64) -> World {
    let mut world = played();
    world.resource_mut::<Character>().pack.purse += coin;
    world.resource_mut::<Ledger>().coin.founding += coin;
    world
}

fn resume(snapshot: &Snapshot) -> World {
    new_world(snapshot.clone(), Content::built_in())
}

pub(crate) fn wait(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| act(world, Action::Wait).unwrap());
}

fn pass_days(world: &mut World, days: u32) {
    (0..days).for_each(|_| act(world, Action::PassTurn).unwrap());
    act(world, Action::PassSeconds(0)).unwrap();
}

pub(crate) fn thieve(world: &mut World, trick: Thieving) -> Result<(), Refusal> {
    act(world, Action::Thieve(trick))
}

fn here(world: &World) -> Spot {
    world.resource::<Character>().at()
}

fn purse(world: &World) -> u64 {
    world.resource::<Character>().pack.purse
}

fn stand_beside(world: &mut World, thing: Spot) {
    let mut sides = Dir::CARDINAL.map(|dir| thing.step(dir)).into_iter();
    let side = sides.find(|&side| tile_map(world).is_open(side));
    put(world, side.expect("it can be reached"));
}

fn square(world: &World, city: CityId) -> Spot {
    world.atlas().site(city).centre.into()
}

fn oldest_tavern(world: &World, city: CityId) -> PlaceId {
    PlaceId::Building(city, open_taverns(world, city).next().unwrap().id)
}

fn way_in(mark: &Mark, kind: Way) -> WayIn {
    *mark.ways_in.iter().find(|way| way.kind == kind).unwrap()
}
