//! Sprites that are listed afresh every frame, on entities that are kept.

use bevy::{ecs::system::SystemParam, prelude::*};

#[derive(Component)]
pub(super) struct Member;

/// As many entities as the system that has it last needed.
#[derive(SystemParam)]
pub(super) struct Pool<'w, 's> {
    commands: Commands<'w, 's>,
    own: Local<'s, Vec<Entity>>,
    members: Query<'w, 's, (&'static mut Sprite, &'static mut Transform), With<Member>>,
}

impl Pool<'_, '_> {
    pub(super) fn show(&mut self, sprites: impl IntoIterator<Item = (Sprite, Transform)>) {
        let mut shown = 0;
        for next in sprites {
            match self.own.get(shown).and_then(|&entity| self.members.get_mut(entity).ok()) {
                Some((mut sprite, mut transform)) => (*sprite, *transform) = next,
                None => self.own.push(self.commands.spawn((Member, next)).id()),
            }
            shown += 1;
        }
        self.own.drain(shown..).for_each(|entity| self.commands.entity(entity).despawn());
    }
}
