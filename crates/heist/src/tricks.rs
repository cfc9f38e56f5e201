//! What a thief does besides walking.

mod climbing;
mod gear;
mod locks;
mod offer;
mod people;

use crate::{
    action::Thieving,
    character::{Character, Peek, Thief, hiding_place, is_hidden, peeking, position, put, rank},
    deeds::DeedKind,
    guards::{Task, break_out, each_guard, is_alarm, is_private, on_duty, pay_fine, submit},
    marks::drop_bag,
    notices::tell,
    prelude::*,
    refusal::Refusal,
    sight::{Sight, look_about, survey},
    story::Haul,
    time::{busy, jump},
};

pub(crate) use self::offer::{offer, offer_terms};
#[cfg(test)]
pub(crate) use self::{
    climbing::Obstacle,
    locks::{hatch_before, tries_to_pick},
};

/// The places to peek from are compared by what they show within this many tiles.
const PEEK_REACH: i32 = 9;

pub(crate) fn thieve(world: &mut World, trick: Thieving, content: &Content) -> Result<(), Refusal> {
    use Thieving::*;
    let here = position(world)?;
    if let Hide(at) | Pick(at) | Force(at) | PickPocket(at) | Douse(at) | KnockOut(at) = trick
        && !can_reach(tile_map(world), here, at)
    {
        return Err(Refusal::OutOfReach);
    }
    match trick {
        Sneak(is_on) => world.resource_mut::<Thief>().is_sneaking = is_on,
        Hide(nook) => hide(world, here, nook)?,
        Peek => peek(world, here)?,
        Pick(lock) => locks::pick(world, lock, content)?,
        Force(lock) => locks::force(world, lock, content)?,
        PickPocket(at) => people::try_pocket(world, at, content)?,
        KnockOut(at) => people::knock_out(world, at, content)?,
        Clamber(dir) => climbing::clamber(world, here, dir, content)?,
        Douse(lamp) if Lighting::of(world).is_burning(lamp) => {
            world.trigger(burgage_actors::Douse(lamp));
            busy(world, lamp, DeedKind::Doused, 1);
        }
        Douse(_) => return Err(Refusal::NothingThere),
        Throw(tile) => throw(world, tile.on(here.floor), content)?,
        Smoke => gear::smoke(world, here, content)?,
        Bait => gear::bait(world, here, content)?,
        DropBag => lighten(world)?,
        CutBell => gear::cut_bell(world, here, content)?,
        BreakOut => break_out(world)?,
        WaitForDark => wait_for_dark(world, here, content)?,
        PayFine => pay_fine(world)?,
        Submit => submit(world)?,
    }
    Ok(())
}

fn hide(world: &mut World, here: Spot, nook: Spot) -> Result<(), Refusal> {
    let tiles = tile_map(world);
    let name = hiding_place(tiles, nook).filter(|_| !tiles.is_locked(nook)).ok_or(Refusal::NothingThere)?;
    let (lighting, mut watchers) = (Lighting::of(world), on_duty(world));
    watchers.retain(|it| {
        matches!(it.task, Task::Chase { .. } | Task::Stare(_)) && lighting.can_see(*it.position, here)
    });
    let watchers: Vec<_> = watchers.iter().map(|it| it.entity).collect();
    each_guard(world, |mut it, tiles| match it.guard.task {
        _ if !watchers.contains(&it.entity) => {}
        Task::Stare(_) => it.begin(Task::Stare(nook), tiles),
        _ => it.begin(Task::Chase { last: nook, scent: 0 }, tiles),
    });
    put(world, nook);
    world.resource_mut::<Thief>().hiding = Some(nook);
    let warning = if watchers.is_empty() { "" } else { ", but a guard saw you do it" };
    tell(world, format!("You hide in the {name}{warning}."));
    busy(world, nook, DeedKind::Hid, 1);
    Ok(())
}

/// From wherever within reach shows the most that is not seen already. A second peek ends the first.
fn peek(world: &mut World, from: Spot) -> Result<(), Refusal> {
    if peeking(world).is_some() {
        world.resource_mut::<Thief>().peeking = None;
        survey(world);
        return Ok(());
    }
    let (facing, tiles) = (world.resource::<Character>().facing, tile_map(world));
    let mut eyes: Vec<_> = tiles.moves(from, Keys::All).collect();
    eyes.sort_by_key(|&eye| from.towards(eye) == Some(facing));
    let gains = eyes.into_iter().map(|eye| {
        let view = tiles.view(eye, PEEK_REACH);
        let unseen = |&(tile, &is_in_view): &(Tile, &bool)| {
            is_in_view && !world.resource::<Sight>().sees(tile.on(eye.floor))
        };
        let gain = view.iter().filter(unseen).count();
        // A door that the character faces is preferred to any other view.
        let is_meant = from.towards(eye) == Some(facing) && tiles.is_door(eye);
        (eye, gain > 0 && is_meant, gain)
    });
    let best = gains.max_by_key(|&(_, is_meant, gain)| (is_meant, gain)).filter(|&(.., gain)| gain > 0);
    let (eye, ..) = best.ok_or(Refusal::NothingToPeekAt)?;
    world.resource_mut::<Thief>().peeking = Some(Peek { from, eye });
    look_about(world);
    Ok(())
}

/// The cheapest in the pack, by its place there.
fn missile(world: &World, content: &Content) -> Option<usize> {
    let items = world.resource::<Character>().pack.items.iter().enumerate();
    let missiles = items.filter(|(_, item)| item.what.serves(Purpose::Missile, content));
    missiles.min_by_key(|(_, item)| item.what.worth(content)).map(|(index, _)| index)
}

/// How far the character throws, and how far the sound carries.
pub(crate) fn throwing(world: &World, content: &Content) -> (i32, u8) {
    let rules = &content.stealth;
    let arm = rules.thief.throw.at(rank(world, Attribute::Strength));
    match missile(world, content) {
        Some(_) => (arm + rules.tools.missile.get(), rules.noise.missile.get() as u8),
        None => (arm, rules.noise.pebble.get() as u8),
    }
}

/// It must be in range, and either in sight or under the same open sky.
pub fn can_throw_at(world: &World, tile: Tile) -> bool {
    let Ok(from) = position(world) else { return false };
    let (range, to) = (throwing(world, world.content()).0, tile.on(from.floor));
    let is_outdoors = |spot| tile_map(world).is_outdoors(spot);
    Area::around(from.tile, range).contains(tile)
        && from.tile.distance(tile) <= range as f32 + 0.5
        && (world.resource::<Sight>().sees(to) || is_outdoors(from) && is_outdoors(to))
}

fn throw(world: &mut World, at: Spot, content: &Content) -> Result<(), Refusal> {
    if !can_throw_at(world, at.tile) {
        return Err(Refusal::OutOfReach);
    }
    make_noise(
        world,
        if missile(world, content).is_some() { NoiseKind::Smash } else { NoiseKind::Pebble },
        at,
        throwing(world, content).1,
    );
    if let Some(index) = missile(world, content) {
        world.resource_mut::<Character>().pack.remove(index, 1);
    }
    busy(world, at, DeedKind::Threw, 1);
    Ok(())
}

pub(super) fn can_wait_for_dark(world: &World, here: Spot) -> Result<(), Refusal> {
    if daylight(world.clock().days()) == 0.0 {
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
    pass_seconds(world, (SECONDS_PER_DAY + dark - world.clock().second_of_day()) % SECONDS_PER_DAY);
    jump(world);
    tell(world, "Night falls, and the lamps are lit.");
    Ok(())
}

fn lighten(world: &mut World) -> Result<(), Refusal> {
    let coin = drop_bag(world).ok_or(Refusal::NotCarried)?;
    let mut haul = world.resource_mut::<Haul>();
    haul.worth = haul.worth.saturating_sub(coin);
    tell(world, format!("You let {} coin fall.", number(coin)));
    Ok(())
}
