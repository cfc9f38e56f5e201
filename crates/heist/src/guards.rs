//! Guards and witnesses, and the law that they uphold. `docs/stealth.md` has the rules.
//!
//! To add a behaviour, add a [`Task`] in `guard.rs`, say in `conduct.rs` how it is carried out, and start it
//! from a system in `senses.rs` or `traces.rs`.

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
    conduct::{detain_guard, knock_out_guard, move_guards},
    law::{run_down, seize},
    posting::{change_shifts, post_guards, resume_rounds},
    senses::{hear_noises, look_for_thief, raise_cry, react_to_sightings},
    traces::{look_for_traces, note_gaps, react_to_trace},
    witnesses::{call_witnesses, cry_thief},
};
use crate::{character::Thief, prelude::*};

pub use self::{
    guard::Alert,
    posting::{Patrol, patrols},
    view::{GuardView, guards},
};
pub(crate) use self::{
    guard::{
        CERTAIN, Guard, GuardId, GuardRecord, GuardRef, GuardRefItem, PACE, Task, by_id, each_guard, on_duty,
    },
    law::{pardon, pay_fine, submit},
    view::{FORESIGHT, guard_figures},
    watch::{Watch, is_alarm, is_chased, is_private},
    witnesses::{Outcry, onlookers},
};

/// The guards' part of a step. They move before they look, so that the gaze on the screen is the one that counted.
pub(crate) fn guard_systems() -> ScheduleConfigs<ScheduleSystem> {
    let has_roster = |watch: Res<Watch>| watch.city().is_some();
    let sensing = (
        note_gaps,
        look_for_thief.pipe(react_to_sightings),
        call_witnesses,
        hear_noises,
        look_for_traces.pipe(react_to_trace),
    );
    let moving =
        (post_guards, resume_rounds.run_if(is_jump), change_shifts, move_guards.run_if(not(is_jump)));
    (
        run_down.run_if(is_jump.and_then(is_free)),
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
        .add_observer(cry_thief)
        .add_observer(seize);
}
