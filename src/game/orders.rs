//! Carries the player's actions to the simulation, and its refusals back.

use bevy::{prelude::*, window::RequestRedraw};
use burgage_sim::{Action, Refusal};

use super::{CurrentGame, readings::Freshness};
use crate::{
    screen::{Phase, Screen},
    ui::Notice,
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Order>()
        .add_message::<Acted>()
        .add_systems(Update, carry_out_orders.in_set(Phase::Act).run_if(in_state(Screen::Game)));
}

#[derive(Message, Clone)]
pub(crate) struct Order(pub(crate) Action);

/// An order has been carried out.
#[derive(Message)]
pub(crate) struct Acted;

fn carry_out_orders(world: &mut World) {
    let orders: Vec<_> = world.resource_mut::<Messages<Order>>().drain().collect();
    for Order(action) in orders {
        carry_out(world, action);
    }
}

pub(super) fn carry_out(world: &mut World, action: Action) {
    match burgage_sim::act(world, action.clone()) {
        Ok(()) => {
            if !matches!(action, Action::Step(_) | Action::Wait) {
                world.resource_mut::<Freshness>().spoil();
            }
            world.resource_mut::<CurrentGame>().note(&action);
            world.write_message(Acted);
        }
        // Bumping into a wall explains itself.
        Err(Refusal::Blocked(_)) => {}
        Err(refusal) => drop(world.write_message(Notice::News(refusal.to_string()))),
    }
    world.write_message(RequestRedraw);
}

/// Lets time pass, which is never refused.
pub(super) fn pass(world: &mut World, action: Action) {
    burgage_sim::act(world, action.clone()).expect("time can always pass");
    world.get_resource_mut::<CurrentGame>().into_iter().for_each(|mut current| current.note(&action));
}
