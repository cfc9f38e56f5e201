//! Lets time pass while the character stands by.

use crate::{
    character::{Character, arrest, step_aside},
    guards::{is_alarm, is_private},
    prelude::*,
    time::{jump, run},
};

/// Standing by for more steps than this at once is a jump.
const LONGEST_IDLE: u32 = 4;

/// Putting everybody in place costs several times what a turn does, so it is put off while one long wait follows another.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Idleness {
    /// When the last long wait ended.
    until: Option<Clock>,
    is_behind: bool,
}

pub(crate) fn is_in_step(idleness: Res<Idleness>) -> bool {
    !idleness.is_behind
}

pub(crate) fn is_long(world: &World, seconds: u32) -> bool {
    seconds / world.content().time.town_step_seconds.get() > LONGEST_IDLE
}

/// A long wait. Nothing is put off for a character to whom something could happen in it.
pub(crate) fn idle(world: &mut World, pass: impl FnOnce(&mut World)) {
    let Some(at) = world.get_resource::<Character>().map(Character::at) else { return pass(world) };
    let Idleness { until, is_behind } = *world.resource();
    let is_safe =
        || at.floor >= Floor::GROUND && !is_private(world, at) && !is_alarm(world) && arrest(world).is_none();
    let is_behind = is_behind || until == Some(world.clock()) && is_safe();
    world.resource_mut::<Idleness>().is_behind = is_behind;
    pass(world);
    world.resource_mut::<Idleness>().until = Some(world.clock());
    if !is_behind {
        jump(world);
    }
}

/// Does what long waits have put off. Any other action begins with it, even a wait of no time.
pub(crate) fn catch_up(world: &mut World) {
    if std::mem::take(&mut world.resource_mut::<Idleness>().is_behind) {
        step_aside(world);
        jump(world);
    }
}

/// A short while goes step by step, however it is divided.
pub(crate) fn stand_by(world: &mut World, mut seconds: u32) {
    let step = world.content().time.town_step_seconds.get();
    if is_long(world, seconds) {
        return idle(world, |world| pass_seconds(world, seconds));
    }
    while seconds > 0 {
        let to_next = step - world.clock().second % step;
        pass_seconds(world, to_next.min(seconds));
        if to_next <= seconds {
            run(world, false);
        }
        seconds -= to_next.min(seconds);
    }
}

/// Lets something change the ground or the buildings, and then moves the character out of its way.
pub fn make_room_for<E>(
    world: &mut World,
    change: impl FnOnce(&mut World) -> Result<(), E>,
) -> Result<(), E> {
    catch_up(world);
    change(world)?;
    if world.contains_resource::<Character>() {
        step_aside(world);
        jump(world);
    }
    Ok(())
}
