//! What the player is told has happened.

use bevy_ecs::prelude::*;

/// Unread tidings beyond this many are dropped, the oldest first.
const MOST_TIDINGS: usize = 64;

/// Sentences for the player, kept until they are read.
#[derive(Resource, Default)]
pub(crate) struct Tidings(Vec<String>);

impl Tidings {
    pub(crate) fn tell(&mut self, text: impl Into<String>) {
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_TIDINGS));
        self.0.push(text.into());
    }
}

pub(crate) fn tell(world: &mut World, text: impl Into<String>) {
    world.resource_mut::<Tidings>().tell(text);
}

/// What has happened to the character since this was last asked.
pub fn tidings(world: &mut World) -> Vec<String> {
    std::mem::take(&mut world.resource_mut::<Tidings>().0)
}
