//! What happens round the character in one step, in order.

mod deeds;
mod tidings;

use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
};

pub use self::tidings::tidings;
pub(crate) use self::{
    deeds::{DeedKind, Deeds, did},
    tidings::{Tidings, tell},
};
use crate::{Catalog, Character, Clock, action::pass_seconds, ground::Ground, sight};

/// Standing by for more steps than this at once is a jump.
const LONGEST_IDLE: u32 = 4;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Beat {
    /// Townsfolk go about their rounds.
    Folk,
    /// Sidekicks follow the plan.
    Crew,
    /// Guards look, listen and move.
    Guards,
    /// Traps spring and prowlers move.
    Dangers,
    /// Robberies come to light, and what the character has paid for takes effect.
    Gold,
    /// Townsfolk talk.
    Talk,
    /// Jobs and threads move on.
    Story,
    /// The character looks about.
    Sight,
}

pub(crate) fn schedule() -> Schedule {
    use Beat::*;
    let mut schedule = Schedule::new(Step);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        ..Default::default()
    });
    schedule.configure_sets((Folk, Crew, Guards, Dangers, Gold, Talk, Story, Sight).chain());
    schedule.add_systems(crate::folk::go_about.in_set(Folk));
    schedule.add_systems(crate::stealth::keep_watch.in_set(Guards));
    schedule.add_systems(crate::danger::threaten.in_set(Dangers));
    schedule.add_systems(crate::talk::eavesdrop.in_set(Talk));
    schedule.add_systems((crate::story::follow_plan.in_set(Crew), crate::story::advance.in_set(Story)));
    schedule.add_systems((sight::look_about, crate::story::note_trails).chain().in_set(Sight));
    schedule.add_systems(crate::wealth::take_effect.in_set(Gold));
    schedule
}

#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Moment {
    /// Whether more than a step has passed, or the character is suddenly elsewhere.
    pub(crate) is_jump: bool,
}

/// Lets the world move on while the character does something. A step in open country takes longer.
pub(crate) fn spend(world: &mut World, steps: u32) {
    for _ in 0..steps {
        let Some(at) = world.get_resource::<Character>().map(Character::at) else { return };
        let is_indoors_or_in_town = at.floor != burgage_grid::Floor::GROUND
            || Ground::with(world, |ground, _| ground.get(at).town.is_some());
        let time = &world.resource::<Catalog>().0.time;
        let seconds = if is_indoors_or_in_town { time.town_step_seconds } else { time.overland_step_seconds };
        pass_seconds(world, seconds.get());
        run(world, Moment { is_jump: false });
    }
}

/// Lets time pass while the character stands by. A short while goes step by step, however it is divided.
pub(crate) fn idle(world: &mut World, mut seconds: u32) {
    let step = world.resource::<Catalog>().0.time.town_step_seconds.get();
    if seconds / step > LONGEST_IDLE {
        pass_seconds(world, seconds);
        return jump(world);
    }
    while seconds > 0 {
        let to_next = step - world.resource::<Clock>().second % step;
        pass_seconds(world, to_next.min(seconds));
        if to_next <= seconds {
            run(world, Moment { is_jump: false });
        }
        seconds -= to_next.min(seconds);
    }
}

/// Sets the scene afresh, after more than a step has passed or the character has been moved.
pub(crate) fn jump(world: &mut World) {
    run(world, Moment { is_jump: true });
}

fn run(world: &mut World, moment: Moment) {
    if world.contains_resource::<Character>() {
        Ground::ready(world);
        world.insert_resource(moment);
        world.run_schedule(Step);
        world.resource_mut::<Deeds>().0.clear();
    }
}
