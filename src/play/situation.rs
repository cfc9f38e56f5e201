//! Copies out of the simulation what is round the character, whenever that may have changed.

use bevy::prelude::*;
use burgage_grid::Spot;
use burgage_sim::{Action, Character, Clock, Offer, Spending, Stalls, Store};

use super::Playing;
use crate::{
    game::Acted,
    screen::{Phase, Screen},
};

pub(super) fn plugin(app: &mut App) {
    let has_changed =
        on_message::<Acted>.or_eager(resource_exists_and_changed::<Clock>).or_eager(state_changed::<Screen>);
    app.init_resource::<Situation>()
        .add_systems(Update, read.in_set(Phase::Read).in_set(Playing).run_if(has_changed));
}

#[derive(Resource, Default)]
pub(super) struct Situation {
    pub(super) offers: Vec<Offer>,
    /// The offer that the key takes up.
    pub(super) marked: usize,
    /// What the character faces comes first.
    pub(super) stores: Vec<Store>,
    pub(super) stalls: Option<Stalls>,
}

/// Where the character stands, and where they stood before.
#[derive(Default)]
struct Trail {
    here: Spot,
    before: Spot,
}

fn read(world: &mut World, mut trail: Local<Trail>) {
    let character = world.resource::<Character>();
    let (here, ahead) = (character.at(), character.at().step(character.facing));
    let has_moved = trail.here != here;
    if has_moved {
        *trail = Trail { here, before: trail.here };
    }
    let (offers, mut stores) = (burgage_sim::offers(world), burgage_sim::within_reach(world));
    stores.sort_by_key(|store| store.at != ahead);
    let old = world.resource::<Situation>();
    let repeated = old.offers.get(old.marked).filter(|_| !has_moved).map(|offer| &offer.action);
    // The key repeats what it did, or else works on what is ahead. It is slow to turn back or to spend.
    let unlikeliness = |offer: &Offer| {
        let is_stairs = matches!(offer.action, Action::Climb(_));
        let turns_back = offer.action == Action::Climb(trail.before.floor);
        let costs = matches!(offer.action, Action::Deal(_) | Action::Spend(_))
            && offer.action != Action::Spend(Spending::EmptyVault);
        (costs, Some(&offer.action) != repeated, turns_back, !is_stairs, offer.at != ahead)
    };
    let marked = (0..offers.len()).min_by_key(|&index| unlikeliness(&offers[index])).unwrap_or(0);
    let stalls = burgage_sim::stalls(world);
    world.insert_resource(Situation { offers, marked, stores, stalls });
}
