//! Thieves for tests. They change the game only by a player's actions, and know only the ground, the guards'
//! rounds and where each guard is heading.

mod gear;
mod plan;

use self::plan::{Aim, Plan};
use super::*;
use crate::{
    character::Burden,
    marks::{gate_of, seats},
    tricks::hatch_before,
};

/// How far outside a guarded lot the careful thief begins to mind the guards.
const APPROACH: i32 = 4;
/// A thief gives up after so many tries at one step, or so many plans for one errand.
const PATIENCE: usize = 200;
const MOST_PLANS: usize = 100;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    Unseen,
    Seen,
    Caught,
    Stuck,
}

/// Takes a thing, or empties a vault, and leaves the place.
pub(crate) fn fetch(world: &mut World, thing: ThingId) -> Outcome {
    let at = sources(world).interior(thing.place).expect("the place has an inside").node(thing.node).at;
    let outcome = reach(world, at);
    if outcome >= Outcome::Caught {
        return outcome;
    }
    if take(world, at).is_err() { stopped(world) } else { outcome.max(leave(world)) }
}

/// Goes to stand beside a spot, by night if it is guarded, and opens its lock if it has one.
pub(crate) fn reach(world: &mut World, goal: Spot) -> Outcome {
    let Some(lot) = guarded_lot(world, goal) else { return walk(world, goal) };
    let approach = lot.grown(APPROACH);
    if !approach.contains(here(world).tile) {
        let sources = sources(world);
        let gate = sources.place_at(goal).and_then(|(place, _)| gate_of(sources.building(place)?));
        let outcome = walk_until(world, gate.unwrap_or(goal), |world| approach.contains(here(world).tile));
        if outcome >= Outcome::Caught {
            return outcome;
        }
    }
    // It is refused when it is dark already.
    thieve(world, Thieving::WaitForDark).ok();
    creep(world, approach, Aim::Beside(goal))
}

/// Gets off guarded ground.
pub(crate) fn leave(world: &mut World) -> Outcome {
    let outcome = match guarded_lot(world, here(world)) {
        Some(lot) => creep(world, lot.grown(APPROACH), Aim::OutOf(lot.grown(1))),
        None => standing(world),
    };
    thieve(world, Thieving::Sneak(false)).ok();
    outcome
}

/// Goes by the shortest way to stand beside a spot, picks whatever locks there are, and minds nobody.
pub(crate) fn walk(world: &mut World, goal: Spot) -> Outcome {
    walk_until(world, goal, |_| false)
}

/// All that can be carried.
pub(crate) fn take(world: &mut World, at: Spot) -> Result<(), Refusal> {
    act(world, Action::Handle(Handling::TakeAll(at)))
}

/// The job's prize, a bag of coin, and as many more as make no noise until a guard comes.
pub(crate) fn take_a_little(world: &mut World) -> bool {
    let has_prize = act(world, Action::Scheme(Scheme::TakePrize)).is_ok();
    let has_room = |world: &World| world.resource::<Character>().burden(1, world.content()) == Burden::Light;
    act(world, Action::Spend(Spending::FillBag)).ok();
    while has_room(world) && !is_guard_coming(world) && act(world, Action::Spend(Spending::FillBag)).is_ok() {
    }
    has_prize
}

fn is_guard_coming(world: &World) -> bool {
    let (at, mut beats) = (here(world), guards(world).into_iter().flat_map(|guard| guard.next));
    beats.any(|beat| beat.at.floor == at.floor && beat.at.steps_to(at) <= 6)
}

pub(crate) fn walk_until(world: &mut World, goal: Spot, is_there: impl Fn(&World) -> bool) -> Outcome {
    let from = here(world);
    // Nobody picks a lock for a short cut to the street.
    let is_street = goal.floor == Floor::GROUND && guarded_lot(world, goal).is_none();
    let find_way = || {
        let tiles = tile_map(world);
        let ends = Dir::ALL.map(|dir| goal.step(dir)).into_iter().chain([goal]);
        let ends: Vec<_> =
            ends.filter(|&end| tiles.admits(end, Keys::All) && can_reach(tiles, end, goal)).collect();
        let open_way =
            ends.first().filter(|_| is_street).and_then(|&end| tiles.find_way(from, end, Keys::None));
        let mut way = open_way.or_else(|| tiles.find_way(from, *ends.first()?, Keys::All))?;
        let is_barred = |from: Spot, to: Spot| tiles.is_locked(to) && hatch_before(tiles, to) == Some(from);
        if way.windows(2).any(|step| is_barred(step[0], step[1])) {
            let onward = |&at: &Spot| tiles.moves(at, Keys::All).filter(move |&to| !is_barred(at, to));
            way = pathfinding::prelude::bfs(&from, onward, |at| ends.contains(at))?;
        }
        way.truncate(1 + way.iter().position(|spot| ends.contains(spot))?);
        Some(way)
    };
    let Some(way) = find_way() else { return Outcome::Stuck };
    for to in way.into_iter().skip(1) {
        if is_there(world) {
            return standing(world);
        }
        let is_through = (0..PATIENCE).any(|_| {
            // A locked door stops a step past its corner too.
            let from = here(world);
            let sides = Area::spanning(from.tile, to.tile).iter().map(|tile| tile.on(to.floor));
            let lock = sides.filter(|&side| side != from).find(|&side| is_locked(world, side));
            let action = lock.map_or(moving(from, to), |lock| unlocking(world, lock));
            act(world, action).or_else(|_| act(world, Action::Wait)).ok();
            here(world) == to || arrest(world).is_some()
        });
        if !is_through || arrest(world).is_some() {
            return stopped(world);
        }
    }
    while is_locked(world, goal) {
        if act(world, unlocking(world, goal)).is_err() {
            return stopped(world);
        }
    }
    standing(world)
}

/// Sneaks by the way that is least seen, and thinks again whenever a guard does something unforeseen.
fn creep(world: &mut World, area: Area<Tile>, aim: Aim) -> Outcome {
    for _plan in 0..MOST_PLANS {
        if arrest(world).is_some() {
            break;
        }
        thieve(world, Thieving::Sneak(true)).expect("anybody who is free can sneak");
        let Some(plan) = Plan::new(world, area, aim) else { return Outcome::Stuck };
        let mut beats = 0;
        for (action, takes) in &plan.actions {
            if gear::use_what_helps(world) {
                break;
            }
            beats += takes;
            let is_done = match action {
                Action::Wait => pause(world),
                Action::Thieve(Thieving::Pick(_)) if is_overlooked(world) => false,
                &Action::Thieve(Thieving::Pick(lock)) if is_locked(world, lock) => {
                    act(world, unlocking(world, lock)).is_ok()
                }
                action => act(world, action.clone()).is_ok(),
            };
            if !is_done {
                bide(world);
            }
            if !is_done || !plan.holds(world, beats) {
                break;
            }
        }
        if plan.actions.is_empty() {
            if matches!(aim, Aim::OutOf(_)) || !is_overlooked(world) {
                return standing(world);
            }
            bide(world);
        }
    }
    stopped(world)
}

/// For as long as a guard takes over a move.
fn pause(world: &mut World) -> bool {
    (0..PACE).all(|_| act(world, Action::Wait).is_ok())
}

/// Lets a move pass, and more while townsfolk are looking and no guard is coming.
fn bide(world: &mut World) {
    (0..PATIENCE).find(|_| !(pause(world) && is_overlooked(world) && !is_guard_coming(world)));
}

fn is_overlooked(world: &World) -> bool {
    exposure(world).is_some_and(|exposure| !exposure.onlookers.is_empty())
}

fn unlocking(world: &World, lock: Spot) -> Action {
    let character = world.resource::<Character>();
    match character.pack.items.iter().any(|item| item.opens == Some(lock)) {
        true => Action::Handle(Handling::Unlock(lock)),
        false => Action::Thieve(Thieving::Pick(lock)),
    }
}

fn moving(from: Spot, to: Spot) -> Action {
    from.towards(to).map_or(Action::Climb(to.floor), Action::Step)
}

fn is_locked(world: &World, spot: Spot) -> bool {
    tile_map(world).is_locked(spot)
}

/// The lot of the guarded place that a spot is in, whichever town the character is in.
fn guarded_lot(world: &World, spot: Spot) -> Option<Area<Tile>> {
    let sources = sources(world);
    let mut lots = seats(world, sources.town_at(spot.tile)?).map(|(_, seat)| seat.footprint.area());
    lots.find(|lot| lot.contains(spot.tile) && spot.floor >= Floor::CELLAR)
}

fn standing(world: &World) -> Outcome {
    match sources(world).town_at(here(world).tile) {
        _ if arrest(world).is_some() => Outcome::Caught,
        Some(city) if is_wanted(world, city) => Outcome::Seen,
        _ => Outcome::Unseen,
    }
}

fn stopped(world: &World) -> Outcome {
    if arrest(world).is_some() { Outcome::Caught } else { Outcome::Stuck }
}
