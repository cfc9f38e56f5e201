//! Makes shipments clickable, and marks them and the character where their sprites would be too small.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_sim::Shipments;

use super::{SceneClock, figures::VEHICLE_ZOOM};
use crate::{
    game::{Avatar, Replay},
    map::{Pointer, Selection, Shown, ring},
    screen::Screen,
    ui::{Canvas, Layer, theme},
    view::Lens,
};

/// Below this zoom the character gets a pin.
const PIN_ZOOM: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            mark_shipments.after(Layer::Overlay).before(Layer::Marks),
            mark_character.after(Layer::Marks).run_if(resource_exists::<Avatar>),
        )
            .run_if(in_state(Screen::Game).and_then(not(resource_exists::<Replay>))),
    );
}

fn mark_shipments(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    shown: Shown,
    scene: Res<SceneClock>,
    shipments: Res<Shipments>,
    selection: Res<Selection>,
    mut pointer: ResMut<Pointer>,
) {
    let painter = canvas.painter();
    let reach = if lens.zoom() < VEHICLE_ZOOM { 7.0 } else { (lens.zoom() * 1.1).max(13.0) };
    for shipment in shipments.iter() {
        let (place, heading, is_afloat) = shipment.position(shown.atlas(), scene.journeys());
        let (at, this) = (lens.to_screen(place), Selection::Shipment(shipment.id));
        if !canvas.free().expand(reach).contains(at) {
            continue;
        }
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

fn mark_character(canvas: Res<Canvas>, lens: Res<Lens>, avatar: Res<Avatar>) {
    let painter = canvas.painter();
    if let Some(goal) = avatar.goal {
        ring(&painter, lens.to_screen(goal.centre()), (lens.zoom() * 0.3).max(4.0));
    }
    // Close up it hangs over their head, so that they can be found in a crowd.
    let size = if lens.zoom() < PIN_ZOOM { 7.0 } else { 4.0 };
    let tip = lens.to_screen(avatar.at - Vec2::Y) - egui::vec2(0.0, 2.0);
    let pin = vec![tip, tip + egui::vec2(-size, -1.7 * size), tip + egui::vec2(size, -1.7 * size)];
    painter.add(egui::Shape::convex_polygon(pin, theme::BRASS, (1.5, theme::INK)));
}
