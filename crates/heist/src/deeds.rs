//! What the character does in a step, for guards, dangers and the story to notice.

use crate::prelude::*;

/// They are cleared when a step ends.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) struct Deed {
    pub(crate) at: Spot,
    pub(crate) kind: DeedKind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DeedKind {
    Walked,

    Unlocked,
    /// Something that was not theirs. Its worth is in coin.
    Took {
        from: PlaceId,
        worth: u64,
    },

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
    Caught,
    Asked,
    Fenced,
    Gave,
}

pub(crate) fn did(world: &mut World, at: Spot, kind: DeedKind) {
    world.write_message(Deed { at, kind });
}

/// Those of this step so far.
pub(crate) fn deeds(world: &World) -> impl Iterator<Item = &Deed> {
    world.resource::<Messages<Deed>>().iter_current_update_messages()
}
