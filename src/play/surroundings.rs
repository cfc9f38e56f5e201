//! Copies out of the simulation the actions, containers and stalls within the character's reach.

use burgage_sim::{CharacterAction, Offer, Spending, Stalls, Store};

use crate::{
    game::{Acted, Playing},
    prelude::*,
    screen::{Phase, Screen},
};

pub(super) fn plugin(app: &mut App) {
    let has_changed =
        on_message::<Acted>.or_eager(resource_exists_and_changed::<Clock>).or_eager(state_changed::<Screen>);
    app.init_resource::<Surroundings>()
        .add_systems(Update, read.in_set(Phase::Read).in_set(Playing).run_if(has_changed));
}

#[derive(Resource, Default)]
pub(super) struct Surroundings {
    pub(super) offers: Vec<Offer>,
    /// The index of the offer that the Use key carries out.
    pub(super) marked: usize,
    /// The one that the character faces comes first.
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
    let old = world.resource::<Surroundings>();
    let repeated = old.offers.get(old.marked).filter(|_| !has_moved).map(|offer| &offer.action);
    // Marks the best offer: free, then the one marked before, then not going back, then stairs, then ahead.
    let unlikeliness = |offer: &Offer| {
        let is_stairs = matches!(offer.action, CharacterAction::Climb(_));
        let turns_back = offer.action == CharacterAction::Climb(trail.before.floor);
        let costs = matches!(offer.action, CharacterAction::Deal(_) | CharacterAction::Spend(_))
            && offer.action != CharacterAction::Spend(Spending::EmptyVault);
        (costs, Some(&offer.action) != repeated, turns_back, !is_stairs, offer.at != ahead)
    };
    let marked = (0..offers.len()).min_by_key(|&index| unlikeliness(&offers[index])).unwrap_or(0);
    let stalls = burgage_sim::stalls(world);
    world.insert_resource(Surroundings { offers, marked, stores, stalls });
}
