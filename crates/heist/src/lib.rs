//! The character's game: guards, law, crew, jobs and the dangers of dungeons.
//!
//! Only [`act`] changes it. [`HeistPlugin`] lists its part of each turn and each step.

mod action;
mod arrival;
mod character;
mod deals;
mod deeds;
mod dispatch;
mod dungeon;
mod figures;
mod gossip;
mod guards;
mod marks;
mod notices;
mod offer;
mod pack;
mod persona;
mod prelude;
mod refusal;
mod regard;
mod sight;
mod spending;
mod state;
mod story;
#[cfg(test)]
mod tests;
mod things;
mod time;
mod tricks;
mod view;
mod walking;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use burgage_actors::{Step, StepSet};
use burgage_economy::{Turn, TurnSet};

pub use self::{
    action::{
        Assignment, CharacterAction, Cue, Deal, Delving, Duty, Handling, Scheme, Signal, Spending, Thieving,
    },
    character::{Character, is_in_earshot},
    deals::{Fare, Quote, Stalls, fare, stalls},
    dispatch::{act, offers},
    dungeon::{KnownProwler, Perils, Vigilance, perils},
    figures::{Who, figures},
    guards::{Alert, GuardView, Patrol, guards, patrols},
    marks::{Mark, marks},
    notices::take_notices,
    offer::Offer,
    pack::{Item, Ware},
    persona::Persona,
    refusal::{Hitch, Refusal},
    regard::Regard,
    sight::{Memory, Sight},
    state::{HeistState, audit},
    story::{
        Casebook, Companion, CrewStatus, Magnate, NextStep, Portrait, Rope, Sketch, Speaker, Stroke,
        casebook, check_plan, companions, next_step, portrait, ropes, scenes, sketch, unread_scenes, villain,
    },
    things::{Dropped, Store, within_reach},
    tricks::can_throw_at,
    view::{Chain, DistrictReport, Exposure, GoldReport, caption, chain, exposure, gold_report},
    walking::{stride, way_to},
};
use self::{
    character::step_aside,
    dungeon::dungeon_systems,
    gossip::add_fact_sources,
    guards::{guard_systems, observe_guards},
    marks::find_robberies,
    regard::{pass_on_tip, resent_thefts},
    sight::{remember_sight, update_sight},
    spending::{improve_homes, sober_up},
    story::{
        advance_story, collect_levy, follow_plan, follow_villains_heir, note_trails, pin_scouted_seats,
        pose_crew, release_sidekicks,
    },
    things::forget_fallen,
};

pub struct HeistPlugin;

impl Plugin for HeistPlugin {
    fn build(&self, app: &mut App) {
        let has_character = resource_exists::<Character>;
        app.add_systems(
            Turn,
            (
                find_robberies.after(TurnSet::Fortune).before(TurnSet::Produce),
                (follow_villains_heir, collect_levy).chain().after(TurnSet::Produce).before(TurnSet::Consume),
                (improve_homes, pin_scouted_seats).chain().after(TurnSet::Grow).before(TurnSet::Recount),
                (forget_fallen, step_aside).chain().after(TurnSet::Record),
            )
                .run_if(has_character),
        );

        let consequences = (find_robberies, sober_up, resent_thefts, pass_on_tip).chain();
        app.add_systems(
            Step,
            (
                (release_sidekicks, follow_plan).chain().in_set(StepSet::Plans),
                (guard_systems(), dungeon_systems(), consequences).chain().in_set(StepSet::Reactions),
                (advance_story, pose_crew, update_sight, remember_sight, note_trails)
                    .chain()
                    .in_set(StepSet::Outcomes),
            ),
        );

        observe_guards(app);
        add_fact_sources(&mut app.world_mut().resource_mut());
        HeistState::default().install(app.world_mut());
    }
}
