//! Sprites that are listed afresh every frame, on entities that are kept.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::screen::Screen;

#[derive(Component)]
pub(super) struct Member;

/// As many entities as were last needed.
#[derive(SystemParam)]
pub(super) struct Pool<'w, 's> {
    commands: Commands<'w, 's>,
    members: Query<'w, 's, (Entity, &'static mut Sprite, &'static mut Transform), With<Member>>,
}

impl Pool<'_, '_> {
    pub(super) fn show(&mut self, sprites: impl IntoIterator<Item = (Sprite, Transform)>) {
        let mut sprites = sprites.into_iter().fuse();
        for (entity, mut sprite, mut transform) in &mut self.members {
            match sprites.next() {
                Some(next) => (*sprite, *transform) = next,
                None => self.commands.entity(entity).despawn(),
            }
        }
        for sprite in sprites {
            self.commands.spawn((Member, sprite, DespawnOnExit(Screen::Game)));
        }
    }
}
