//! The character's game: guards, law, crew, jobs and the dangers of dungeons.
//!
//! Only [`act`] changes it. [`HeistPlugin`] lists its part of each turn and each step.

mod action;
mod arrival;
mod asking;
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
mod prices;
mod property;
mod refusal;
mod regard;
mod roads;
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
mod waiting;
mod walking;

use bevy_app::{App, Plugin};
use bevy_ecs::prelude::*;
use burgage_actors::{Moment, Step, StepSet};
use burgage_economy::{Turn, TurnSet};

pub use self::{
    action::{
        Assignment, CharacterAction, Cue, Deal, Delving, Duty, Handling, Question, Scheme, Signal, Sought,
        Spending, Thieving,
    },
    asking::{Interlocutor, interlocutor},
    character::{Burden, Career, Character, is_in_earshot},
    deals::{Carriage, Fare, Listing, Quote, Stalls, fare, for_sale, stalls},
    dispatch::{act, offers},
    dungeon::{KnownProwler, Perils, Vigilance, perils},
    figures::{Who, figures},
    guards::{
        AlarmLevel, Alert, GuardView, Patrol, Role, bounty_in, deferred_patrols, guards, patrols,
        watched_tiles,
    },
    marks::{Mark, marks},
    notices::take_notices,
    offer::{Counter, Offer},
    pack::{Item, Ware},
    persona::Persona,
    prices::Lead,
    property::{Property, Venture},
    refusal::{Hitch, Refusal},
    regard::Regard,
    sight::{Memory, Sight},
    state::{HeistState, audit},
    story::{
        Aim, Casebook, Companion, CrewStatus, Magnate, NextStep, Portrait, Reckoning, Rope, Sketch, Speaker,
        Stroke, casebook, check_plan, companions, local_map, next_step, portrait, ropes, scenes, sketch,
        unread_reckoning, unread_scenes, villain,
    },
    things::{Dropped, Store, glints, label_of, legend_of, within_reach},
    tricks::can_throw_at,
    view::{
        Chain, DistrictReport, Dossier, Exposure, GoldReport, Landmark, caption, chain, dossiers, exposure,
        gold_report, landmarks,
    },
    waiting::make_room_for,
    walking::{stride, way_to},
};
use self::{
    character::step_aside,
    dungeon::{dungeon_systems, knock_out_prowler},
    gossip::add_fact_sources,
    guards::{guard_systems, observe_guards},
    marks::find_robberies,
    prices::{has_rivals, learn_prices, send_rivals, spoil_pack},
    property::{collect_takings, settle_ventures},
    regard::{pass_on_tip, resent_thefts},
    roads::halt_walker,
    sight::{remember_sight, update_sight},
    spending::{improve_homes, sober_up},
    story::{
        advance_story, collect_levy, follow_plan, follow_villains_heir, note_trails, pin_scouted_seats,
        pose_crew, release_sidekicks,
    },
    things::forget_fallen,
    waiting::is_in_step,
};

pub struct HeistPlugin;

impl Plugin for HeistPlugin {
    fn build(&self, app: &mut App) {
        let has_character = resource_exists::<Character>;
        app.add_systems(
            Turn,
            (
                settle_ventures.before(TurnSet::Deliver),
                send_rivals.run_if(has_rivals).after(TurnSet::Plan).before(TurnSet::Trade),
                find_robberies.after(TurnSet::Fortune).before(TurnSet::Produce),
                (follow_villains_heir, collect_levy, collect_takings, spoil_pack)
                    .chain()
                    .after(TurnSet::Produce)
                    .before(TurnSet::Consume),
                (improve_homes, pin_scouted_seats).chain().after(TurnSet::Grow).before(TurnSet::Recount),
                (forget_fallen, step_aside.run_if(is_in_step)).chain().after(TurnSet::Record),
            )
                .run_if(has_character),
        );

        let has_walked = |moment: Res<Moment>| moment.has_walked;
        let consequences = (
            find_robberies,
            sober_up,
            resent_thefts,
            pass_on_tip,
            learn_prices,
            halt_walker.run_if(has_walked),
        )
            .chain();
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
        app.add_observer(knock_out_prowler);
        add_fact_sources(&mut app.world_mut().resource_mut());
        HeistState::default().install(app.world_mut());
    }
}
