//! Keeps the camera on the character or a shipment, until the player takes it away.

use bevy::prelude::*;
use burgage_sim::{ShipmentId, Shipments};

use super::{Avatar, Pace, Speed};
use crate::{
    controls::{Control, on_press},
    map::{MovedByHand, Selection, Shown, Visit},
    scene::SceneClock,
    screen::{Phase, Screen},
    view::Lens,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Following>().add_systems(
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
    mut lens: ResMut<Lens>,
) {
    let place = match *following {
        Following::Nothing => None,
        Following::Character => avatar.map(|avatar| avatar.at),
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
