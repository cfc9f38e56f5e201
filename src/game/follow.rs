//! Keeps the camera on the character, a shipment or a townsperson, until the player takes it away.

use bevy::prelude::*;
use burgage_sim::{PersonId, ShipmentId, Shipments, Who};

use super::{Avatar, Pace, Speed};
use crate::{
    controls::{Control, Controls, on_press, read_keys},
    map::{MovedByHand, Selection, Shown, Visit},
    scene::{Cast, Crowds, SceneClock},
    screen::{Phase, Screen},
    view::{Lens, Storey},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, return_before_acting.after(read_keys))
        .init_resource::<Following>()
        .add_systems(
            Update,
            (
                (|mut following: ResMut<Following>| *following = Following::Nothing)
                    .run_if(on_message::<MovedByHand>),
                follow_by_key.run_if(on_press(Control::Follow)),
                slow_for_shipment.run_if(resource_changed::<Selection>),
                hand_over_on_arrival,
                aim_camera,
            )
                .chain()
                .in_set(Phase::Aim)
                .run_if(in_state(Screen::Game)),
        );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Following {
    #[default]
    Nothing,
    Character,
    Shipment(ShipmentId),
    Person(PersonId),
}

/// From afar neither the character nor their cards show, so their keys only bring the camera back to them.
fn return_before_acting(
    avatar: If<Res<Avatar>>,
    mut controls: ResMut<Controls>,
    mut following: ResMut<Following>,
    mut lens: ResMut<Lens>,
) {
    if !lens.shows_ground() && controls.withhold(Control::moves_character) {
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

/// At any faster speed it would arrive before its cargo could be read.
fn slow_for_shipment(selection: Res<Selection>, mut pace: ResMut<Pace>) {
    if matches!(*selection, Selection::Shipment(_)) {
        pace.speed = pace.speed.min(Speed::Hours);
    }
}

/// When the selected shipment is unloaded, its buyer is selected in its place.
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
    shipments: Res<Shipments>,
    scene: Res<SceneClock>,
    shown: Shown,
    crowds: Res<Crowds>,
    cast: Res<Cast>,
    mut storey: ResMut<Storey>,
    mut lens: ResMut<Lens>,
) {
    let place = match *following {
        Following::Nothing => None,
        Following::Character => avatar.map(|avatar| avatar.at),
        Following::Person(id) => {
            let walker = crowds.selected.as_ref().map(|selected| &selected.walker);
            walker.filter(|walker| walker.figure.who == Who::Person(id)).map(|walker| {
                // With a character, nothing can be seen on other floors, and those nearby glide.
                if avatar.is_some() {
                    return cast.find(walker.figure.who).unwrap_or(walker).point;
                }
                storey.set_if_neq(Storey(walker.figure.at.floor));
                walker.point
            })
        }
        Following::Shipment(id) => shipments.get(id).map(|it| it.position(shown.atlas(), scene.journeys()).0),
    };
    match place {
        Some(place) => lens.track(place),
        None => {
            *following = Following::Nothing;
            lens.stop_tracking();
        }
    }
}
