//! What the character does in a step, for guards, dangers and the story to notice.

use bevy_ecs::prelude::*;
use burgage_chunk::PlaceId;
use burgage_grid::Spot;

/// What the character has done since the last step.
#[derive(Resource, Default)]
pub(crate) struct Deeds(pub(crate) Vec<Deed>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deed {
    pub(crate) at: Spot,
    pub(crate) kind: DeedKind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DeedKind {
    Walked,
    Opened,
    Unlocked,
    /// Something that was not theirs. Its worth is in coin.
    Took {
        from: PlaceId,
        worth: u64,
    },
    Entered(PlaceId),
    Sneaked,
    Hid,
    Doused,
    Threw,
    Clambered,
    /// Picked or forced a lock.
    Tampered,
    /// Picked a pocket.
    Pilfered,
    /// Knocked somebody out.
    Struck,
    /// Was made out for a thief.
    Spotted,
    Caught,
}

pub(crate) fn did(world: &mut World, at: Spot, kind: DeedKind) {
    world.resource_mut::<Deeds>().0.push(Deed { at, kind });
}
