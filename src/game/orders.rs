//! Sends the player's actions to the simulation, and shows its refusals as notices.

use burgage_sim::Refusal;

use super::{CurrentGame, Moments, refresh::LastRefresh};
use crate::{
    audio::Play,
    map::{Bearer, Renamed},
    notice::Notice,
    prelude::*,
    screen::{Phase, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Order>().add_message::<Acted>().add_systems(
        Update,
        (order_renamings, carry_out_orders).chain().in_set(Phase::Act).run_if(in_state(Screen::Game)),
    );
}

#[derive(Message, Clone)]
pub(crate) struct Order(pub(crate) Action);

/// Sent when an order has succeeded.
#[derive(Message)]
pub(crate) struct Acted(pub(crate) Action);

fn order_renamings(mut renamings: MessageReader<Renamed>, mut orders: MessageWriter<Order>) {
    orders.write_batch(renamings.read().map(|Renamed(bearer, name)| match *bearer {
        Bearer::Place(place) => Order(Action::Rename(place, name.text.clone())),
        Bearer::Page(page) => Order(Action::Retitle(page, name.text.clone())),
    }));
}

fn carry_out_orders(world: &mut World) {
    let orders: Vec<_> = world.resource_mut::<Messages<Order>>().drain().collect();
    for Order(action) in orders {
        carry_out(world, action);
    }
}

pub(super) fn carry_out(world: &mut World, action: Action) {
    let before = matches!(action, Action::Meddle(_)).then(|| burgage_sim::snapshot(world));
    match burgage_sim::act(world, action.clone()) {
        Ok(()) => {
            if let (Action::Meddle(meddling), Some(before)) = (&action, before) {
                world.resource_mut::<Moments>().keep(meddling.power, before);
            }
            super::feedback::confirmation(world, &action)
                .into_iter()
                .for_each(|text| _ = world.write_message(Notice::Info(text)));
            burgage_sim::catch_up(world);
            if !matches!(action, Action::Step(_) | Action::Wait) {
                world.resource_mut::<LastRefresh>().invalidate();
            }
            world.resource_mut::<CurrentGame>().record(&action);
            world.write_message(Acted(action));
        }
        // Walking into a wall needs no notice.
        Err(burgage_sim::ActionError::Character(Refusal::Blocked(_))) => {}
        Err(refusal) => {
            world.write_message(Notice::Info(refusal.to_string()));
            world.write_message(Play::here(burgage_sound::Cue::Refuse));
        }
    }
    world.write_message(RequestRedraw);
}

/// Applies an action that only passes time, and so cannot be refused.
pub(super) fn pass(world: &mut World, action: Action) {
    burgage_sim::act(world, action.clone()).expect("time can always pass");
    world.get_resource_mut::<CurrentGame>().into_iter().for_each(|mut current| current.record(&action));
}
