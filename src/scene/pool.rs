//! Sprites that are listed afresh every frame, on entities that are kept.

use std::marker::PhantomData;

use bevy::{ecs::system::SystemParam, prelude::*};

/// The entities marked `M`, as many as were last needed.
#[derive(SystemParam)]
pub(super) struct Pool<'w, 's, M: Component + Default> {
    commands: Commands<'w, 's>,
    members: Query<'w, 's, (Entity, &'static mut Sprite, &'static mut Transform), With<M>>,
    marker: PhantomData<M>,
}

impl<M: Component + Default> Pool<'_, '_, M> {
    pub(super) fn show(&mut self, sprites: impl IntoIterator<Item = (Sprite, Transform)>) {
        let mut sprites = sprites.into_iter().fuse();
        for (entity, mut sprite, mut transform) in &mut self.members {
            match sprites.next() {
                Some(next) => (*sprite, *transform) = next,
                None => self.commands.entity(entity).despawn(),
            }
        }
        for sprite in sprites {
            self.commands.spawn((M::default(), sprite, DespawnOnExit(crate::screen::Screen::Game)));
        }
    }
}
