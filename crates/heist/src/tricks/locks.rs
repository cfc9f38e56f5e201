//! Opening locks without their keys.

use super::busy;
use crate::{
    character::{Character, Thief, carries, position, rank},
    deeds::{DeedKind, did},
    guards::PACE,
    marks::Forewarned,
    notices::tell,
    prelude::*,
    refusal::Refusal,
};

fn difficulty(world: &World, lock: Spot) -> Result<u8, Refusal> {
    let tiles = tile_map(world);
    let own = tiles.get(lock).lock.filter(|_| tiles.is_locked(lock)).ok_or(Refusal::NothingThere)?.difficulty;
    let added = world
        .resource::<Forewarned>()
        .0
        .filter(|&(_, vault, _)| vault == lock)
        .map_or(0, |(.., it)| it.locks);
    Ok(own.saturating_add(added))
}

fn has_picks(world: &World, content: &Content) -> bool {
    world.resource::<Character>().pack.items.iter().any(|item| item.what.serves(Purpose::Lockpick, content))
}

fn work_in_a_try(world: &World, content: &Content) -> u16 {
    let picks = if has_picks(world, content) { content.stealth.tools.lockpick.get() } else { 0 };
    u16::from(rank(world, Attribute::Deftness))
        + (picks + world.resource::<Character>().perk(Perk::Picking, content)) as u16
}

/// The foot of a hatch's steps, if the lock is that of the cellar door beside it. That door is barred from within.
pub(crate) fn hatch_before(tiles: &TileMap, lock: Spot) -> Option<Spot> {
    let is_foot = |&at: &Spot| tiles.passage(at).is_some_and(Passage::leads_up) && !tiles.is_room(at.up());
    let sides = Dir::CARDINAL.into_iter().filter(|_| lock.floor == Floor::CELLAR && tiles.is_door(lock));
    sides.map(|dir| lock.step(dir)).find(is_foot)
}

/// How many more tries it will take from a spot. Lockpicks are needed only if its difficulty is above the thief's deftness.
pub(crate) fn tries_to_pick(
    world: &World,
    from: Spot,
    lock: Spot,
    content: &Content,
) -> Result<u16, Refusal> {
    let difficulty = difficulty(world, lock)?;
    if let Some(foot) = hatch_before(tile_map(world), lock) {
        return if from == foot { Err(Refusal::Barred) } else { Ok(1) };
    }
    if difficulty > rank(world, Attribute::Deftness) && !has_picks(world, content) {
        return Err(Refusal::NeedsLockpicks);
    }
    let done = world.resource::<Thief>().picked.get(&lock).copied().unwrap_or(0);
    let work = u16::from(difficulty) * content.stealth.thief.lock_work.get() as u16;
    Ok(work.saturating_sub(done).div_ceil(work_in_a_try(world, content).max(1)).max(1))
}

pub(super) fn pick(world: &mut World, lock: Spot, content: &Content) -> Result<(), Refusal> {
    if tries_to_pick(world, position(world)?, lock, content)? == 1 {
        open(world, lock, "It gives.");
    } else {
        let work = work_in_a_try(world, content);
        *world.resource_mut::<Thief>().picked.entry(lock).or_default() += work;
    }
    make_noise(world, NoiseKind::Picking, lock, content.stealth.noise.picking.get() as u8);
    busy(world, lock, DeedKind::Tampered, PACE);
    Ok(())
}

pub(super) fn can_force(world: &World, lock: Spot, content: &Content) -> Result<(), Refusal> {
    let gives = difficulty(world, lock)? < rank(world, Attribute::Strength);
    (gives || carries(world, content.stealth.tools.crowbar)).then_some(()).ok_or(Refusal::TooStrong)
}

pub(super) fn force(world: &mut World, lock: Spot, content: &Content) -> Result<(), Refusal> {
    can_force(world, lock, content)?;
    open(world, lock, "The lock bursts with a crack.");
    make_noise(world, NoiseKind::Forcing, lock, content.stealth.noise.forcing.get() as u8);
    busy(world, lock, DeedKind::Tampered, 1);
    Ok(())
}

fn open(world: &mut World, lock: Spot, news: &str) {
    world.resource_mut::<Thief>().picked.remove(&lock);
    world.resource_mut::<TileMap>().doors.unlocked.insert(lock);
    did(world, lock, DeedKind::Unlocked);
    tell(world, news);
}
