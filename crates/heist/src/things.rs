//! What the character can do to things within reach, and the record that keeps them as they were left.

mod doors;
mod finds;
mod taking;

use std::collections::BTreeMap;

use self::{
    doors::swing,
    taking::{put_down, take},
};
use crate::{
    action::Handling,
    character::{Character, position},
    pack::Item,
    prelude::*,
    refusal::Refusal,
    time::spend_steps,
};

#[cfg(test)]
pub(crate) use self::finds::{Find, things_at};
pub use self::finds::{Store, glints, label_of, legend_of, within_reach};
pub(crate) use self::{
    doors::{offer, turn_key},
    finds::item_of,
};

/// What the character has left in or on the furniture at each spot, or else on its floor.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dropped(#[serde(with = "burgage_grid::pairs")] BTreeMap<Spot, Vec<Item>>);

impl Dropped {
    pub fn left(&self) -> impl Iterator<Item = (Spot, &[Item])> {
        self.0.iter().map(|(&spot, items)| (spot, items.as_slice()))
    }

    pub(crate) fn leave(&mut self, at: Spot, item: Item) {
        item.stack_on(self.0.entry(at).or_default());
    }
}

pub(crate) fn handle(world: &mut World, handling: Handling, content: &Content) -> Result<(), Refusal> {
    use Handling::*;
    let (Take(at, _) | TakeAll(at) | Put { at, .. } | Open(at) | Close(at) | Unlock(at)) = handling;
    let here = position(world)?;
    if !can_reach(tile_map(world), here, at) {
        return Err(Refusal::OutOfReach);
    }
    let is_locked = tile_map(world).is_locked(at);
    match handling {
        Unlock(_) if !is_locked => return Err(Refusal::NothingThere),
        Unlock(_) => turn_key(world, at)?,
        _ if is_locked => return Err(Refusal::Locked),
        Take(_, index) => take(world, at, index..index.saturating_add(1), content)?,
        TakeAll(_) => take(world, at, 0..usize::MAX, content)?,
        Put { item, count, .. } => put_down(world, item, count, at, content)?,
        Open(_) | Close(_) => swing(world, at, handling == Open(at), here)?,
    }
    world.resource_mut::<Character>().face(at);
    spend_steps(world, 1);
    Ok(())
}

/// Lets go of what is known of buildings that have burnt or been pulled down, since another will stand there.
pub(crate) fn forget_fallen(world: &mut World) {
    let has_fallen = |place: &PlaceId| match *place {
        PlaceId::Building(city, id) => {
            town(world, city).and_then(|town| town.building(id)).is_none_or(|it| it.is_wrecked())
        }
        PlaceId::Dungeon(_) => false,
    };
    let kept = world.resource::<TileMap>().interiors.kept();
    let fallen = kept.iter().filter(|(place, _)| has_fallen(place));
    let fallen: Vec<_> = fallen.map(|(&place, interior)| (place, interior.clone())).collect();
    for (place, interior) in fallen {
        world.resource_mut::<Taken>().0.retain(|thing| thing.place != place);
        let tiles = world.resource_mut::<TileMap>().into_inner();
        tiles.interiors.forget(place);
        for spots in [&mut tiles.doors.open, &mut tiles.doors.unlocked] {
            spots.retain(|&spot| interior.square(spot).is_none());
        }
    }
}
