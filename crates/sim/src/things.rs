//! What the character can do to things within reach, and the record that keeps them as they were left.

mod doors;
mod finds;
mod taking;

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use burgage_chunk::PlaceId;
use burgage_content::Content;
use burgage_detail::NodeId;
use burgage_grid::Spot;
use serde::{Deserialize, Serialize};

#[cfg(test)]
pub(crate) use self::finds::things_at;
pub use self::finds::{Find, Store, within_reach};
use self::{
    doors::swing,
    taking::{put, take},
};
pub(crate) use self::{
    doors::{offer, turn_key},
    finds::item_of,
};
use crate::{Character, Item, Refusal, character::position, ground::Ground, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId {
    pub place: PlaceId,
    pub node: NodeId,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    pub(crate) taken: BTreeSet<ThingId>,
    /// In or on the furniture at a spot, or else on its floor.
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) left: BTreeMap<Spot, Vec<Item>>,
}

impl Changes {
    pub fn is_taken(&self, thing: ThingId) -> bool {
        self.taken.contains(&thing)
    }

    pub fn left(&self) -> impl Iterator<Item = (Spot, &[Item])> {
        self.left.iter().map(|(&spot, items)| (spot, items.as_slice()))
    }

    pub(crate) fn leave(&mut self, at: Spot, item: Item) {
        item.stack_on(self.left.entry(at).or_default());
    }
}

/// Each takes a step, and reaches only the character's own tile and those round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Handling {
    /// By its place among the [`finds`](Store::finds) there. As many as there is room for.
    Take(Spot, usize),
    TakeAll(Spot),
    /// Puts so many of an item, by its place in the pack, on the floor or in the furniture at a spot.
    Put {
        item: usize,
        count: u32,
        at: Spot,
    },
    Open(Spot),
    Close(Spot),
    /// With a key from the pack.
    Unlock(Spot),
}

pub(crate) fn handle(world: &mut World, handling: Handling, content: &Content) -> Result<(), Refusal> {
    use Handling::*;
    let (Take(at, _) | TakeAll(at) | Put { at, .. } | Open(at) | Close(at) | Unlock(at)) = handling;
    let here = position(world)?;
    if !Ground::with(world, |ground, _| can_reach(ground, here, at)) {
        return Err(Refusal::OutOfReach);
    }
    let is_locked = Ground::with(world, |ground, _| ground.is_locked(at));
    match handling {
        Unlock(_) if !is_locked => return Err(Refusal::NothingThere),
        Unlock(_) => turn_key(world, at)?,
        _ if is_locked => return Err(Refusal::Locked),
        Take(_, index) => take(world, at, index..index.saturating_add(1), content)?,
        TakeAll(_) => take(world, at, 0..usize::MAX, content)?,
        Put { item, count, .. } => put(world, item, count, at, content)?,
        Open(_) | Close(_) => swing(world, at, handling == Open(at), here)?,
    }
    let mut character = world.resource_mut::<Character>();
    character.facing = here.towards(at).unwrap_or(character.facing);
    step::spend(world, 1);
    Ok(())
}

/// Nobody reaches through the corner where two walls meet.
pub(crate) fn can_reach(ground: &mut Ground, from: Spot, to: Spot) -> bool {
    from.is_beside(to)
        && from.towards(to).filter(|dir| dir.is_diagonal()).is_none_or(|dir| {
            [-1, 1].into_iter().any(|turn| {
                let side = ground.get(from.step(dir.turned(turn)));
                !ground.content().tiles[side.top()].blocks_sight
            })
        })
}

/// Lets go of what is known of buildings that have burnt or been pulled down, since another will stand there.
pub(crate) fn forget_fallen(world: &mut World) {
    let has_fallen = |place: &PlaceId| match *place {
        PlaceId::Building(city, id) => {
            crate::town(world, city).and_then(|town| town.building(id)).is_none_or(|it| it.is_wrecked())
        }
        PlaceId::Dungeon(_) => false,
    };
    let kept = world.resource::<Ground>().interiors.kept().iter();
    let fallen: Vec<_> = kept
        .filter(|(place, _)| has_fallen(place))
        .map(|(&place, interior)| (place, interior.clone()))
        .collect();
    for (place, interior) in fallen {
        world.resource_mut::<Changes>().taken.retain(|thing| thing.place != place);
        let ground = world.resource_mut::<Ground>().into_inner();
        ground.interiors.forget(place);
        for spots in [&mut ground.doors.open, &mut ground.doors.unlocked] {
            spots.retain(|&spot| interior.square(spot).is_none());
        }
    }
}
