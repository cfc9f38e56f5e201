//! Opening, closing and unlocking, and the offers to do so.

use bevy_ecs::prelude::*;
use burgage_content::schema::Passage;
use burgage_grid::{Area, Spot};

use super::{Handling, can_reach};
use crate::{
    Action, Character, Offer, Refusal,
    ground::{Ground, Keys},
    step::{DeedKind, did, tell},
};

pub(super) fn swing(world: &mut World, at: Spot, is_opening: bool, here: Spot) -> Result<(), Refusal> {
    let has_moved = Ground::with(world, |ground, _| {
        let is_door = at != here && ground.passage(at) == Some(Passage::Door);
        is_door && if is_opening { ground.doors.open.insert(at) } else { ground.doors.open.remove(&at) }
    });
    if has_moved && is_opening {
        did(world, at, DeedKind::Opened);
    }
    has_moved.then_some(()).ok_or(Refusal::NothingThere)
}

fn has_key(world: &World, lock: Spot) -> bool {
    world.resource::<Character>().pack.items.iter().any(|item| item.opens == Some(lock))
}

pub(crate) fn turn_key(world: &mut World, lock: Spot) -> Result<(), Refusal> {
    if !has_key(world, lock) {
        return Err(Refusal::Locked);
    }
    world.resource_mut::<Ground>().doors.unlocked.insert(lock);
    world.resource_mut::<Character>().pack.items.retain(|item| item.opens != Some(lock));
    did(world, lock, DeedKind::Unlocked);
    tell(world, "The key turns, and you leave it in the lock.");
    Ok(())
}

/// Stairs, doors, and locks that the character has the key to.
pub(crate) fn offer(world: &mut World, here: Spot, offers: &mut Vec<Offer>) {
    Ground::with(world, |ground, world| {
        for to in ground.moves(here, Keys::None).filter(|to| to.floor != here.floor) {
            let label = if to.floor > here.floor { "Go up" } else { "Go down" };
            offers.push(Offer::new(label, "", here, Action::Climb(to.floor)));
        }
        for at in Area::around(here.tile, 1).iter().map(|tile| tile.on(here.floor)).filter(|&at| at != here) {
            let (label, handling) = match (ground.is_locked(at), ground.doors.open.contains(&at)) {
                _ if !can_reach(ground, here, at) => continue,
                (true, _) if has_key(world, at) => ("Unlock", Handling::Unlock(at)),
                (false, _) if ground.passage(at) != Some(Passage::Door) => continue,
                (false, true) => ("Close the door", Handling::Close(at)),
                (false, false) => ("Open the door", Handling::Open(at)),
                (true, _) => continue,
            };
            offers.push(Offer::new(label, "", at, Action::Handle(handling)));
        }
    });
}
