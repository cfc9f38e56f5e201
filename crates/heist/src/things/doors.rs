//! Opening, closing and unlocking, and the offers to do so.

use crate::{
    action::{CharacterAction, Handling},
    character::Character,
    deeds::{DeedKind, did},
    notices::tell,
    offer::Offer,
    prelude::*,
    refusal::Refusal,
};

pub(super) fn swing(world: &mut World, at: Spot, is_opening: bool, here: Spot) -> Result<(), Refusal> {
    let is_door = at != here && tile_map(world).is_door(at);
    let open = &mut world.resource_mut::<TileMap>().into_inner().doors.open;
    let has_moved = is_door && if is_opening { open.insert(at) } else { open.remove(&at) };
    has_moved.then_some(()).ok_or(Refusal::NothingThere)
}

fn has_key(world: &World, lock: Spot) -> bool {
    world.resource::<Character>().pack.items.iter().any(|item| item.opens == Some(lock))
}

pub(crate) fn turn_key(world: &mut World, lock: Spot) -> Result<(), Refusal> {
    if !has_key(world, lock) {
        return Err(Refusal::Locked);
    }
    world.resource_mut::<TileMap>().doors.unlocked.insert(lock);
    world.resource_mut::<Character>().pack.items.retain(|item| item.opens != Some(lock));
    did(world, lock, DeedKind::Unlocked);
    tell(world, "The key turns, and you leave it in the lock.");
    Ok(())
}

/// Stairs, doors, and locks that the character has the key to.
pub(crate) fn offer(world: &World, here: Spot, offers: &mut Vec<Offer>) {
    let tiles = tile_map(world);
    for to in tiles.moves(here, Keys::None).filter(|to| to.floor != here.floor) {
        let label = if to.floor > here.floor { "Go up" } else { "Go down" };
        offers.push(Offer::new(label, "", here, CharacterAction::Climb(to.floor)));
    }
    for at in tiles.reachable_from(here).filter(|&at| at != here) {
        let (label, handling) = match (tiles.is_locked(at), tiles.doors.open.contains(&at)) {
            (true, _) if has_key(world, at) => ("Unlock", Handling::Unlock(at)),
            (false, _) if !tiles.is_door(at) => continue,
            (false, true) => ("Close the door", Handling::Close(at)),
            (false, false) => ("Open the door", Handling::Open(at)),
            (true, _) => continue,
        };
        offers.push(Offer::new(label, "", at, CharacterAction::Handle(handling)));
    }
}
