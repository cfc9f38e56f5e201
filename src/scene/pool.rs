//! Reuses entities for sprites that are listed anew every frame.

use crate::prelude::*;

#[derive(Component)]
pub(super) struct Pooled;

/// Shows the sprites that are piped in. Each use of this system has its own entities.
pub(super) fn draw(
    In(sprites): In<Vec<(Sprite, Transform)>>,
    mut commands: Commands,
    mut own: Local<Vec<Entity>>,
    mut pooled: Query<(&mut Sprite, &mut Transform), With<Pooled>>,
) {
    let count = sprites.len();
    for (index, next) in sprites.into_iter().enumerate() {
        match own.get(index).and_then(|&entity| pooled.get_mut(entity).ok()) {
            Some((mut sprite, mut transform)) => (*sprite, *transform) = next,
            None => own.push(commands.spawn((Pooled, next)).id()),
        }
    }
    own.drain(count..).for_each(|entity| commands.entity(entity).despawn());
}
