//! Keeps the camera on the character, a shipment, an army or a person, until the player moves it.

use burgage_sim::{Economy, ReadEconomy, Shipments, Who};

use super::{Armies, Crowds, SceneClock, VisibleFigures};
use crate::{
    controls::{Control, Controls, on_press},
    game::{Avatar, Pace, Replay, Speed},
    map::{Following, MovedByHand, Selection, Visit},
    prelude::*,
    screen::{Phase, Screen},
    view::{Lens, ShownFloor},
    viewpoint::{ChooseKeys, Played, Viewpoint},
};

pub(super) fn plugin(app: &mut App) {
    let let_go = |mut following: ResMut<Following>| *following = Following::Nothing;
    let systems = (
        let_go.run_if(on_message::<MovedByHand>),
        follow_by_key.run_if(on_press(Control::Follow)),
        slow_for_shipment.run_if(resource_changed::<Selection>),
        hand_over_on_arrival,
        aim_camera,
    );
    app.add_systems(PreUpdate, return_before_acting.after(ChooseKeys))
        .add_systems(OnEnter(Viewpoint::Thief), return_to_character)
        .add_systems(Update, systems.chain().in_set(Phase::Camera).run_if(in_state(Screen::Game)));
}

fn return_to_character(character: If<Res<Character>>, mut lens: ResMut<Lens>, mut commands: Commands) {
    lens.fly_to(character.tile.centre(), Lens::STREET);
    commands.insert_resource(Following::Character);
    commands.insert_resource(Selection::Nothing);
    commands.remove_resource::<Replay>();
}

/// When zoomed out too far to see the character, their keys only bring the camera back.
fn return_before_acting(
    avatar: If<Res<Avatar>>,
    played: Played,
    mut controls: ResMut<Controls>,
    mut following: ResMut<Following>,
    mut lens: ResMut<Lens>,
    mut is_key_spent: Local<bool>,
) {
    if !played.is_some() || (lens.shows_ground() && !*is_key_spent) {
        return;
    }
    // The camera may be back before the key is let go.
    *is_key_spent = controls.held.iter().any(|control| control.moves_character());
    if controls.withhold(Control::moves_character) {
        lens.fly_to(avatar.at, Lens::STREET);
        *following = Following::Character;
    }
}

fn follow_by_key(
    selection: Res<Selection>,
    avatar: Option<Res<Avatar>>,
    mut following: ResMut<Following>,
    mut lens: ResMut<Lens>,
    mut visits: MessageWriter<Visit>,
) {
    match (*selection, avatar) {
        (Selection::Shipment(id), _) => *following = Following::Shipment(id),
        (Selection::Army(id), _) => *following = Following::Army(id),
        (Selection::Person(id), _) if *following != Following::Person(id) => {
            *following = Following::Person(id)
        }
        (_, Some(avatar)) => {
            lens.fly_to(avatar.at, Lens::STREET);
            *following = Following::Character;
        }
        _ => drop(visits.write_batch(selection.city().map(Visit::Town))),
    }
}

/// Slows the game, or the shipment would arrive before its panel could be read.
fn slow_for_shipment(selection: Res<Selection>, mut pace: ResMut<Pace>) {
    if matches!(*selection, Selection::Shipment(_)) {
        pace.speed = pace.speed.min(Speed::Hours);
    }
}

/// When the selected shipment arrives, selects its destination instead.
fn hand_over_on_arrival(
    shipments: Res<Shipments>,
    mut selection: ResMut<Selection>,
    mut buyer: Local<Selection>,
) {
    if let Selection::Shipment(id) = *selection {
        match shipments.get(id) {
            Some(shipment) => *buyer = Selection::City(shipment.to),
            None => *selection = std::mem::take(&mut *buyer),
        }
    }
}

fn aim_camera(
    mut following: ResMut<Following>,
    avatar: Option<Res<Avatar>>,
    economy: Economy,
    scene: Res<SceneClock>,
    armies: Res<Armies>,
    crowds: Res<Crowds>,
    visible: Res<VisibleFigures>,
    mut storey: ResMut<ShownFloor>,
    mut lens: ResMut<Lens>,
) {
    let place = match *following {
        Following::Nothing => None,
        Following::Character => avatar.map(|avatar| avatar.at),
        Following::Person(id) => {
            let walker = crowds.selected.as_ref().map(|selected| &selected.walker);
            walker.filter(|walker| walker.figure.who == id).map(|walker| {
                // With a character, stays on their floor and uses the smoothed position.
                if avatar.is_some() {
                    return visible.find(Who::Person(id)).map_or(walker.point, |drawn| drawn.point);
                }
                storey.set_if_neq(ShownFloor(walker.figure.at.floor));
                walker.point
            })
        }
        Following::Shipment(id) => {
            economy.shipments().get(id).map(|it| it.whereabouts(&economy, scene.journeys).0)
        }
        Following::Army(id) => armies.armies.iter().find(|army| army.id == id).map(|army| army.place),
    };
    match place {
        Some(place) => lens.track(place),
        None => {
            *following = Following::Nothing;
            lens.stop_tracking();
        }
    }
}
