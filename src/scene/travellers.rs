//! Carts and ships on the map, and a pin over the character.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_grid::Floor;
use burgage_sim::{ShipmentId, Shipments};

use super::{
    SceneClock,
    props::draw,
    stage::{Rank, Stage},
};
use crate::{
    game::{Avatar, Replay},
    map::{Clutter, Pointer, Selection, Shown, ring},
    screen::{Phase, Screen},
    ui::{Canvas, Layer, theme},
    view::Lens,
};

/// Below this zoom the character gets a pin.
const PIN_ZOOM: f32 = 14.0;
/// Below this zoom a vehicle is a small mark, and not a sprite.
const VEHICLE_ZOOM: f32 = 0.45;
/// A vehicle is never drawn smaller than it would be at this zoom.
const SMALLEST_VEHICLE: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Vehicles>()
        .add_systems(
            Update,
            (find_vehicles.in_set(Phase::Cast), list_vehicles.pipe(draw).in_set(Phase::Stage)),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                mark_shipments.after(Layer::Overlay).before(Layer::Marks),
                mark_character.after(Layer::Marks).run_if(resource_exists::<Avatar>),
            )
                .run_if(in_state(Screen::Game).and_then(not(resource_exists::<Replay>))),
        );
}

/// Those in view.
#[derive(Resource, Default)]
struct Vehicles(Vec<Vehicle>);

struct Vehicle {
    id: ShipmentId,
    place: Vec2,
    heading: Vec2,
    is_afloat: bool,
}

fn vehicle_scale(lens: &Lens) -> f32 {
    (SMALLEST_VEHICLE / lens.zoom()).max(1.0)
}

fn find_vehicles(
    lens: Res<Lens>,
    shown: Option<Shown>,
    scene: Res<SceneClock>,
    shipments: Option<Res<Shipments>>,
    replay: Option<Res<Replay>>,
    mut vehicles: ResMut<Vehicles>,
) {
    vehicles.0.clear();
    let Some((shown, shipments)) = shown.zip(shipments).filter(|_| replay.is_none()) else { return };
    let span = lens.span().inflate(3.0 * vehicle_scale(&lens));
    vehicles.0.extend(shipments.iter().filter_map(|shipment| {
        let (place, heading, is_afloat) = shipment.position(shown.atlas(), scene.journeys());
        span.contains(place).then_some(Vehicle { id: shipment.id, place, heading, is_afloat })
    }));
}

fn list_vehicles(stage: Stage, vehicles: Res<Vehicles>) -> Vec<(Sprite, Transform)> {
    let (art, scale) = (&stage.library.art, Vec3::splat(vehicle_scale(&stage.lens)));
    let is_drawn = stage.lens.zoom() >= VEHICLE_ZOOM && stage.floor() == Floor::GROUND;
    let sprites =
        vehicles.0.iter().filter(|_| is_drawn).map(|&Vehicle { place, heading, is_afloat, .. }| {
            let sprite = if is_afloat { art.ship(heading) } else { art.cart(heading) };
            let (sprite, transform) = stage.put(sprite, place, place.y, Rank::Flat);
            (sprite, transform.with_scale(scale))
        });
    sprites.collect()
}

fn mark_shipments(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    vehicles: Res<Vehicles>,
    selection: Res<Selection>,
    mut pointer: ResMut<Pointer>,
) {
    let painter = canvas.painter();
    let reach = if lens.zoom() < VEHICLE_ZOOM { 7.0 } else { (lens.zoom() * 1.1).max(13.0) };
    for &Vehicle { id, place, heading, is_afloat } in &vehicles.0 {
        let (at, this) = (lens.to_screen(place), Selection::Shipment(id));
        pointer.claim(egui::Rect::from_center_size(at, egui::Vec2::splat(2.0 * reach)), this);
        if *selection == this {
            ring(&painter, at, reach + 4.0);
        }
        if lens.zoom() >= VEHICLE_ZOOM {
            continue;
        }
        if is_afloat {
            let corner = |x: f32, y| at + egui::vec2(x * heading.x.signum(), y);
            let sail = vec![corner(-2.0, -6.0), corner(3.5, 0.5), corner(-2.0, 0.5)];
            painter.add(egui::Shape::convex_polygon(sail, theme::PARCHMENT, egui::Stroke::NONE));
            painter.line_segment([corner(-3.5, 2.0), corner(4.0, 2.0)], (2.0, theme::WALNUT));
        } else {
            painter.circle(at, 2.0, theme::BRASS, (0.8, theme::INK));
        }
    }
}

fn mark_character(canvas: Res<Canvas>, lens: Res<Lens>, avatar: Res<Avatar>, mut clutter: ResMut<Clutter>) {
    let painter = canvas.painter();
    if let Some(goal) = avatar.goal {
        ring(&painter, lens.to_screen(goal.centre()), (lens.zoom() * 0.3).max(4.0));
    }
    // Close up it hangs over their head, so that they can be found in a crowd.
    let size = if lens.zoom() < PIN_ZOOM { 7.0 } else { 4.0 };
    let tip = lens.to_screen(avatar.at - Vec2::Y) - egui::vec2(0.0, 2.0);
    let pin = vec![tip, tip + egui::vec2(-size, -1.7 * size), tip + egui::vec2(size, -1.7 * size)];
    clutter.add(&lens, egui::Rect::from_points(&pin));
    painter.add(egui::Shape::convex_polygon(pin, theme::BRASS, (1.5, theme::INK)));
}
