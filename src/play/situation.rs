//! Copies out of the simulation what is round the character, whenever that may have changed.

use bevy::prelude::*;
use burgage_grid::{Coord, Floor};
use burgage_sim::{Action, Character, Clock, Offer, Stalls, Store};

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

fn read(world: &mut World, mut was_on: Local<Floor>) {
    let character = world.resource::<Character>();
    let ahead = character.tile.step(character.facing);
    // Someone on a long stair means to carry on.
    let onward = Action::Climb(if std::mem::replace(&mut *was_on, character.floor) > character.floor {
        character.floor.down()
    } else {
        character.floor.up()
    });
    let (offers, mut stores) = (burgage_sim::offers(world), burgage_sim::within_reach(world));
    stores.sort_by_key(|store| store.at.tile != ahead);
    let old = world.resource::<Situation>();
    let marked = match offers == old.offers {
        true => old.marked,
        false => (offers.iter().position(|offer| offer.action == onward))
            .or_else(|| offers.iter().position(|offer| offer.at.tile == ahead))
            .unwrap_or(0),
    };
    let stalls = burgage_sim::stalls(world);
    world.insert_resource(Situation { offers, marked, stores, stalls });
}
