//! A player for tests, who knows the map but learns of traps and prowlers only as the character does.

use burgage_detail::hoard;
use pathfinding::prelude::astar;

use super::*;
use crate::dungeon::{Perils, Vigilance, perils};

const MOST_ACTIONS: usize = 900;
/// The most steps for which it waits for something to move on.
const PATIENCE: u32 = 14;
/// It keeps off watched tiles for the first so many actions of every so many.
const BOLDNESS: (usize, usize) = (140, 170);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// Sneaks, keeps out of sight, runs when chased, and rests when hurt.
    Careful,
    Reckless,
}

/// What has become of it so far.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) crossings: u32,
    pub(crate) wounds: u32,
    pub(crate) swoons: u32,
}

/// Where the keys of a dungeon's deepest level lie, and last its hoard.
pub(crate) fn keys_and_hoard(world: &World, dungeon: DungeonId) -> Vec<Spot> {
    let (content, interior) = (world.content(), sources(world).interior(PlaceId::Dungeon(dungeon)).unwrap());
    let keys = interior.having(content, Purpose::Key).map(|(_, key)| key.at);
    let deepest = keys.filter(|at| at.floor == world.atlas().dungeon(dungeon).deepest());
    deepest.chain([interior.node(hoard(content, &interior).unwrap()).at]).collect()
}

/// Goes from inside a dungeon or its entrance to within reach of a spot. Says whether it got there without a swoon.
pub(crate) fn creep_to(world: &mut World, goal: Spot, manner: Manner) -> bool {
    loop {
        let here = here(world);
        if here.floor == goal.floor {
            return cross(world, goal, 1, manner);
        }
        let floor = if goal.floor < here.floor { here.floor.down() } else { here.floor.up() };
        let leads_on = if goal.floor < here.floor { Passage::leads_down } else { Passage::leads_up };
        let squares: Vec<_> = sources(world)
            .place_at(here)
            .filter(|_| here.floor < Floor::GROUND)
            .map_or(vec![here], |(_, it)| it.squares().map(|(at, _)| at).collect());
        let leads = |&at: &Spot| at.floor == here.floor && tile_map(world).passage(at).is_some_and(leads_on);
        let stairs = squares.into_iter().filter(leads).min_by_key(|at| at.steps_to(here));
        if !stairs.is_some_and(|stairs| cross(world, stairs, 0, manner))
            || act(world, Action::Climb(floor)).is_err()
            || world.resource::<Character>().floor != floor
        {
            return false;
        }
    }
}

fn cross(world: &mut World, goal: Spot, near: i32, manner: Manner) -> bool {
    let (mut way, mut known, mut waited) = (Vec::new(), Perils::default(), 0);

    world.get_resource_or_init::<Tally>().crossings += 1;
    for actions in 0..MOST_ACTIONS {
        let here = here(world);
        if here.floor != goal.floor || here.steps_to(goal) <= near {
            return here.floor == goal.floor;
        }
        let now = if manner == Manner::Careful { perils(world) } else { Perils::default() };
        let (watched, is_chased) =
            (watched(&now), now.prowlers.iter().any(|it| it.vigilance == Vigilance::Chasing));
        // What is only seen now and then could turn it back for ever, so in the end it takes its chance.
        let watched = if actions % BOLDNESS.1 < BOLDNESS.0 { watched } else { BTreeSet::new() };
        if now != known || way.last() != Some(&here) {
            way = plan(world, here, goal, near, &now, &watched);
        }
        let Some(&next) = way.iter().nth_back(1) else { return false };
        let sneaks = manner == Manner::Careful && !is_chased && here.floor < Floor::CELLAR;
        let action = if sneaks != is_sneaking(world) {
            Action::Thieve(Thieving::Sneak(sneaks))
        } else if now.wounds > 0 && is_safe_to_rest(&now) {
            Action::PassSeconds(3600)
        } else if !is_chased
            && watched.contains(&next.tile)
            && !watched.contains(&here.tile)
            && waited < PATIENCE
        {
            waited += 1;
            Action::Wait
        } else {
            waited = if now.prowlers.is_empty() { 0 } else { waited };
            way.pop();
            Action::Step(here.towards(next).unwrap())
        };
        known = now;
        let before = perils(world).wounds;
        if act(world, action).is_err() {
            return false;
        }
        let has_swooned = world.resource::<Character>().floor != here.floor;
        let after = if has_swooned { perils(world).most_wounds } else { perils(world).wounds };
        let mut tally = world.resource_mut::<Tally>();
        tally.wounds += u32::from(after.saturating_sub(before));
        tally.swoons += u32::from(has_swooned);
    }
    false
}

fn is_safe_to_rest(perils: &Perils) -> bool {
    perils.prowlers.iter().all(|it| matches!(it.vigilance, Vigilance::Calm | Vigilance::Asleep))
}

fn watched(perils: &Perils) -> BTreeSet<Tile> {
    let near = perils.prowlers.iter().flat_map(|it| Area::around(it.at.tile, 2).iter());
    perils.prowlers.iter().flat_map(|it| &it.gaze).flat_map(|tile| tile.neighbours8()).chain(near).collect()
}

/// From the goal back to here.
fn plan(
    world: &World,
    here: Spot,
    goal: Spot,
    near: i32,
    perils: &Perils,
    watched: &BTreeSet<Tile>,
) -> Vec<Spot> {
    let keys: Vec<_> =
        world.resource::<Character>().pack.items.iter().filter_map(|item| item.opens).collect();
    let is_trap = |at: Spot| perils.traps.iter().any(|trap| trap.is_set && trap.at == at);
    let cost = |at: Spot| 1 + 12 * i32::from(watched.contains(&at.tile)) + 400 * i32::from(is_trap(at));
    let tiles = tile_map(world);
    let can_enter = |to: &Spot| to.floor == here.floor && (keys.contains(to) || tiles.is_open(*to));
    let onward = |&from: &Spot| {
        Vec::from_iter(tiles.moves(from, Keys::All).filter(can_enter).map(|to| (to, cost(to))))
    };
    let has_arrived = |at: &Spot| (at.tile.x - goal.tile.x).abs() + (at.tile.y - goal.tile.y).abs() <= near;
    let found = astar(&here, onward, |at| (at.steps_to(goal) - near).max(0), has_arrived);
    found.map_or(Vec::new(), |(way, _)| way.into_iter().rev().collect())
}
