//! Guards and witnesses, and the law that they uphold. `docs/stealth.md` has the rules.
//!
//! To add a behaviour, add a [`Task`] in `guard.rs`, say in `conduct.rs` how it is carried out, and start it
//! from a system in `senses.rs` or `traces.rs`.

mod alarm;
mod bounties;
mod conduct;
mod guard;
mod law;
mod paths;
mod posting;
mod rounds;
mod senses;
mod traces;
mod view;
mod watch;
mod witnesses;

use bevy_app::App;
use bevy_ecs::{schedule::ScheduleConfigs, system::ScheduleSystem};
use burgage_actors::is_jump;

use self::{
    alarm::{act_on_alarms, count_starts, count_trespass, sound_alarm},
    bounties::{has_a_record, post_bounties},
    conduct::{detain_guard, knock_out_guard, move_guards},
    law::{run_down, seize},
    posting::{change_shifts, post_guards, resume_rounds},
    senses::{hear_noises, look_for_thief, raise_cry, react_to_sightings},
    traces::{look_for_traces, note_gaps, react_to_trace},
    witnesses::{call_witnesses, cry_thief, know_again},
};
use crate::{character::Thief, prelude::*};

pub use self::{
    alarm::AlarmLevel,
    bounties::bounty_in,
    guard::{Alert, Role},
    posting::{Patrol, deferred_patrols, patrols},
    view::{GuardView, guards, watched_tiles},
};
pub(crate) use self::{
    alarm::Alarms,
    guard::{
        CERTAIN, Guard, GuardId, GuardRecord, GuardRef, GuardRefItem, PACE, Task, by_id, each_guard, on_duty,
    },
    law::{break_out, gaol, pardon, pay_fine, submit},
    rounds::town_gates,
    view::{FORESIGHT, guard_figures},
    watch::{Watch, is_alarm, is_chased, is_private},
    witnesses::{GRUDGE, Outcry, home_at, onlookers},
};

/// The guards' part of a step. They move before they look, so that the gaze on the screen is the one that counted.
pub(crate) fn guard_systems() -> ScheduleConfigs<ScheduleSystem> {
    let has_roster = |watch: Res<Watch>| watch.city().is_some();
    let sensing = (
        note_gaps,
        look_for_thief.pipe(react_to_sightings),
        call_witnesses,
        know_again,
        hear_noises,
        look_for_traces.pipe(react_to_trace),
        count_starts,
        act_on_alarms,
    );
    let moving = (
        post_guards,
        count_trespass,
        resume_rounds.run_if(is_jump),
        change_shifts,
        move_guards.run_if(not(is_jump)),
    );
    (
        run_down.run_if(is_jump.and_then(is_free)),
        post_bounties.run_if(has_a_record),
        moving.chain().run_if(is_free),
        sensing.chain().run_if(not(is_jump).and_then(has_roster).and_then(is_free)),
    )
        .chain()
}

fn is_free(thief: Res<Thief>) -> bool {
    thief.arrest.is_none()
}

pub(crate) fn observe_guards(app: &mut App) {
    app.add_observer(detain_guard)
        .add_observer(knock_out_guard)
        .add_observer(raise_cry)
        .add_observer(sound_alarm)
        .add_observer(cry_thief)
        .add_observer(seize);
}
