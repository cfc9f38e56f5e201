//! What a thief does besides walking.

mod climbing;
mod locks;
mod people;

use bevy_ecs::prelude::*;
use burgage_content::{
    Content,
    schema::{Attribute, Passage, Purpose},
};
use burgage_grid::{Coord, Dir, Floor, Spot, Tile};
use burgage_layout::Use;
use serde::{Deserialize, Serialize};

pub(crate) use self::{climbing::Obstacle, locks::tries_to_pick};
pub(super) use self::{
    locks::can_force,
    people::{Victim, pocket_chance},
};
use super::{
    Thief, Watch, arrest, daylight, douse,
    gaze::can_see,
    guard::Task,
    is_alarm, is_hidden, is_private, law, make_noise,
    thief::{Peek, hiding_place, rank},
};
use crate::{
    Catalog, Character, Clock, Refusal, SECONDS_PER_DAY, Sight, Ware,
    action::pass_seconds,
    character::{position, put},
    ground::{Ground, Keys},
    sight,
    step::{self, DeedKind, did, tell},
    things::can_reach,
};

/// How far round a corner the best place to peek from is judged.
const PEEK_REACH: i32 = 9;

/// What has a spot reaches only the tiles round the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thieving {
    /// Moves silently at half speed, or stops doing so. It takes no time.
    Sneak(bool),
    Hide(Spot),
    /// Looks through a keyhole, along the stairs or round a corner, until the next move. It takes no time.
    Peek,
    /// One try at a lock. What it achieves is kept.
    Pick(Spot),
    Force(Spot),
    PickPocket(Spot),
    /// Through a window, or over a wall, to the tile beyond it.
    Clamber(Dir),
    Douse(Spot),
    /// A missile from the pack, or else a pebble.
    Throw(Tile),
    /// Breaks a smoke pot underfoot.
    Smoke,
    KnockOut(Spot),
    WaitForDark,
    PayFine,
    /// Goes to the cells.
    Submit,
}

pub(crate) fn thieve(world: &mut World, trick: Thieving, content: &Content) -> Result<(), Refusal> {
    use Thieving::*;
    let here = position(world)?;
    if let Hide(at) | Pick(at) | Force(at) | PickPocket(at) | Douse(at) | KnockOut(at) = trick
        && !Ground::with(world, |ground, _| can_reach(ground, here, at))
    {
        return Err(Refusal::OutOfReach);
    }
    match trick {
        Sneak(is_on) => world.resource_mut::<Thief>().is_sneaking = is_on,
        Hide(nook) => hide(world, here, nook)?,
        Peek => peek(world, here)?,
        Pick(lock) => locks::pick(world, lock, content)?,
        Force(lock) => locks::force(world, lock, content)?,
        PickPocket(at) => people::pick_pocket(world, at, content)?,
        KnockOut(at) => people::knock_out(world, at, content)?,
        Clamber(dir) => climbing::clamber(world, here, dir, content)?,
        Douse(lamp) if douse(world, lamp) => drop(busy(world, lamp, DeedKind::Doused, 1)),
        Douse(_) => return Err(Refusal::NothingThere),
        Throw(tile) => throw(world, tile.on(here.floor), content)?,
        Smoke => smoke(world, here, content)?,
        WaitForDark => wait_for_dark(world, here, content)?,
        PayFine => law::pay_fine(world)?,
        Submit => law::submit(world)?,
    }
    Ok(())
}

/// Spends steps at a deed, in full view for each of them. Says whether the character is still free.
fn busy(world: &mut World, at: Spot, kind: DeedKind, steps: u32) -> bool {
    let mut character = world.resource_mut::<Character>();
    character.facing = character.at().towards(at).unwrap_or(character.facing);
    (0..steps).all(|_| {
        did(world, at, kind.clone());
        step::spend(world, 1);
        arrest(world).is_none()
    })
}

fn hide(world: &mut World, here: Spot, nook: Spot) -> Result<(), Refusal> {
    let name =
        Ground::with(world, |ground, _| hiding_place(ground, nook).filter(|_| !ground.is_locked(nook)));
    let name = name.ok_or(Refusal::NothingThere)?;
    let mut is_seen = false;
    for index in 0..world.resource::<Watch>().guards.len() {
        let guard = &world.resource::<Watch>().guards[index];
        let (eye, facing) = (guard.at, guard.facing);
        let task = match guard.task {
            Task::Chase { .. } => Task::Chase { last: nook, scent: 0 },
            Task::Stare(_) => Task::Stare(nook),
            _ => continue,
        };
        if can_see(world, eye, facing, here) {
            Ground::with(world, |ground, world| {
                world.resource_mut::<Watch>().guards[index].begin(task, ground)
            });
            is_seen = true;
        }
    }
    put(world, nook);
    world.resource_mut::<Thief>().hiding = Some(nook);
    let warning = if is_seen { ", but a guard saw you do it" } else { "" };
    tell(world, format!("You hide in the {name}{warning}."));
    busy(world, nook, DeedKind::Hid, 1);
    Ok(())
}

/// From wherever within reach shows the most that is not seen already. A second peek ends the first.
fn peek(world: &mut World, from: Spot) -> Result<(), Refusal> {
    if super::peeking(world).is_some() {
        world.resource_mut::<Thief>().peeking = None;
        sight::survey(world);
        return Ok(());
    }
    let facing = world.resource::<Character>().facing;
    let best = Ground::with(world, |ground, world| {
        let mut eyes: Vec<_> = ground.moves(from, Keys::All).collect();
        eyes.sort_by_key(|&eye| from.towards(eye) == Some(facing));
        let gains = eyes.into_iter().map(|eye| {
            let view = ground.view(eye, PEEK_REACH);
            let unseen = |&(tile, &is_in_view): &(Tile, &bool)| {
                is_in_view && !world.resource::<Sight>().sees(tile.on(eye.floor))
            };
            let gain = view.iter().filter(unseen).count();
            // The door that they face is the one that they mean.
            let is_meant = from.towards(eye) == Some(facing) && ground.passage(eye) == Some(Passage::Door);
            (eye, gain > 0 && is_meant, gain)
        });
        gains.max_by_key(|&(_, is_meant, gain)| (is_meant, gain)).filter(|&(.., gain)| gain > 0)
    });
    let (eye, ..) = best.ok_or(Refusal::NothingToPeekAt)?;
    world.resource_mut::<Thief>().peeking = Some(Peek { from, eye });
    sight::look_about(world);
    Ok(())
}

/// The cheapest in the pack, by its place there.
fn missile(world: &World, content: &Content) -> Option<usize> {
    let items = world.resource::<Character>().pack.items.iter().enumerate();
    let missiles = items.filter(|(_, item)| item.what.serves(Purpose::Missile, content));
    missiles.min_by_key(|(_, item)| item.what.worth(content)).map(|(index, _)| index)
}

/// How far the character throws, and how far the sound carries.
pub(super) fn throwing(world: &World, content: &Content) -> (i32, u8) {
    let rules = &content.stealth;
    let arm = rules.thief.throw.at(rank(world, Attribute::Strength));
    match missile(world, content) {
        Some(_) => (arm + rules.tools.missile.get(), rules.noise.missile.get() as u8),
        None => (arm, rules.noise.pebble.get() as u8),
    }
}

/// It must be in range, and either in sight or under the same open sky.
pub fn can_throw_at(world: &mut World, tile: Tile) -> bool {
    let (Ok(from), content) = (position(world), world.resource::<Catalog>().0.clone()) else { return false };
    let (range, to) = (throwing(world, &content).0, tile.on(from.floor));
    burgage_grid::Area::around(from.tile, range).contains(tile)
        && from.tile.distance(tile) <= range as f32 + 0.5
        && Ground::with(world, |ground, world| {
            let mut is_outdoors = |spot: Spot| {
                let usage = ground.get(spot).town.map(|town| town.usage);
                spot.floor == Floor::GROUND && !matches!(usage, Some(Use::Room | Use::Wall | Use::Door))
            };
            world.resource::<Sight>().sees(to) || is_outdoors(from) && is_outdoors(to)
        })
}

fn throw(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    if !can_throw_at(world, at.tile) {
        return Err(Refusal::OutOfReach);
    }
    make_noise(world, at, throwing(world, content).1);
    if let Some(index) = missile(world, content) {
        world.resource_mut::<Character>().pack.remove(index, 1);
    }
    busy(world, at, DeedKind::Threw, 1);
    Ok(())
}

fn smoke(world: &mut World, here: Spot, content: &Content) -> Result<(), Refusal> {
    let (pot, reach, steps) = content.stealth.tools.smoke;
    let pack = &mut world.resource_mut::<Character>().pack;
    let index =
        pack.items.iter().position(|item| item.what == Ware::Thing(pot)).ok_or(Refusal::NotCarried)?;
    pack.remove(index, 1);
    for guard in world.resource_mut::<Watch>().guards.iter_mut().filter(|guard| !guard.is_down()) {
        if guard.at.floor == here.floor && guard.at.steps_to(here) <= reach.get() {
            guard.daze(steps.get(), false);
        } else if let Task::Chase { scent, .. } = &mut guard.task {
            *scent = 0;
        }
    }
    tell(world, "The pot bursts, and the guards grope in the smoke.");
    busy(world, here, DeedKind::Threw, 1);
    Ok(())
}

pub(super) fn can_wait_for_dark(world: &World, here: Spot) -> Result<(), Refusal> {
    if daylight(world.resource::<Clock>().days()) == 0.0 {
        Err(Refusal::AlreadyDark)
    } else if is_alarm(world) {
        Err(Refusal::Hunted)
    } else if is_private(world, here) && !is_hidden(world) {
        Err(Refusal::Trespassing)
    } else {
        Ok(())
    }
}

fn wait_for_dark(world: &mut World, here: Spot, content: &Content) -> Result<(), Refusal> {
    can_wait_for_dark(world, here)?;
    let dark = content.stealth.thief.dark_hour.get() as u32 * 3600;
    pass_seconds(
        world,
        (SECONDS_PER_DAY + dark - world.resource::<Clock>().second_of_day()) % SECONDS_PER_DAY,
    );
    step::jump(world);
    tell(world, "Night falls, and the lamps are lit.");
    Ok(())
}
