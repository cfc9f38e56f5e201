//! Passes time for the character, and runs the steps that fill it.

use burgage_actors::run_step;

use crate::{
    character::{Character, arrest},
    deeds::{Deed, DeedKind, deeds, did},
    prelude::*,
};

/// Lets the world move on while the character does something. A step in open country takes longer.
pub(crate) fn spend_steps(world: &mut World, steps: u32) {
    for _ in 0..steps {
        let Some(at) = world.get_resource::<Character>().map(Character::at) else { return };
        let is_indoors_or_in_town = at.floor != Floor::GROUND || tile_map(world).get(at).town.is_some();
        let time = &world.content().time;
        let seconds = if is_indoors_or_in_town { time.town_step_seconds } else { time.overland_step_seconds };
        pass_seconds(world, seconds.get());
        run(world, false);
    }
}

/// Spends steps at a deed, in full view for each of them. Says whether the character is still free.
pub(crate) fn busy(world: &mut World, at: Spot, kind: DeedKind, steps: u32) -> bool {
    world.resource_mut::<Character>().face(at);
    (0..steps).all(|_| {
        did(world, at, kind.clone());
        spend_steps(world, 1);
        arrest(world).is_none()
    })
}

/// Puts everybody where they would now be, after more than a step has passed or the character has been moved.
pub(crate) fn jump(world: &mut World) {
    run(world, true);
}

pub(crate) fn run(world: &mut World, is_jump: bool) {
    let Some(player) = world.get_resource::<Character>().map(Character::listener) else { return };
    let has_walked = deeds(world).any(|deed| deed.kind == DeedKind::Walked);
    run_step(world, Moment { is_jump, has_walked, player });
    world.resource_mut::<Messages<Deed>>().clear();
}
