//! One step of everybody near the player.

use bevy_ecs::schedule::ScheduleLabel;
use burgage_economy::ordered_schedule;

use crate::{
    hearing::{Listener, sound_noises},
    light::rekindle,
    prelude::*,
    tile_map::tile_map,
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step;

/// The stages of a [`Step`], in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum StepSet {
    /// People go about their daily rounds.
    Routines,
    /// Those who act on a plan move. A noise that they make is heard in this step.
    Plans,
    /// The noises made since the last step sound, and doused flames are lit again.
    Senses,
    /// Those who keep watch move, look and listen.
    Reactions,
    Talk,
    /// What follows from the step, once everybody has moved.
    Outcomes,
}

/// What a step is centred on.
#[derive(Resource, Clone, Copy)]
pub struct Moment {
    /// Whether more than a step has passed, or the player is suddenly elsewhere.
    pub is_jump: bool,
    pub has_walked: bool,
    pub player: Listener,
}

/// A run condition.
pub fn is_jump(moment: Res<Moment>) -> bool {
    moment.is_jump
}

pub(crate) fn schedule() -> Schedule {
    use StepSet::*;
    let mut schedule = ordered_schedule(Step);
    schedule.configure_sets((Routines, Plans, Senses, Reactions, Talk, Outcomes).chain());
    schedule.add_systems((sound_noises, rekindle).in_set(Senses));
    schedule
}

pub fn run_step(world: &mut World, moment: Moment) {
    // The step's systems read the tile map as a plain resource, so it must be current.
    tile_map(world);
    world.insert_resource(moment);
    world.run_schedule(Step);
}
