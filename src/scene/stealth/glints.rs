//! Draws a glint on whatever in sight is worth taking.

use bevy_egui::egui::vec2;

use super::shows_stealth;
use crate::{
    game::Stealth,
    prelude::*,
    scene::SceneView,
    ui::{AddUi, Canvas, Layer, theme},
};

const GOLD: Color32 = Color32::from_rgb(0xff, 0xe8, 0x80);

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Marks, draw_glints.run_if(shows_stealth));
}

fn draw_glints(canvas: Res<Canvas>, view: SceneView, stealth: Res<Stealth>) {
    let (painter, size) = (canvas.painter(), (0.18 * view.lens.zoom()).min(9.0));
    for at in stealth.glints.iter().filter(|&&at| view.lens.shows_street() && view.shows(at)) {
        let middle = view.lens.to_screen(at.tile.centre() + Vec2::new(0.28, -0.36));
        for (colour, grown) in [(theme::INK, 1.3), (GOLD, 0.0)] {
            let (long, short) = (size + grown, size / 4.0 + grown);
            for [along, across] in [[vec2(long, 0.0), vec2(0.0, short)], [vec2(0.0, long), vec2(-short, 0.0)]]
            {
                let corners = vec![middle + along, middle + across, middle - along, middle - across];
                painter.add(egui::Shape::convex_polygon(corners, colour, egui::Stroke::NONE));
            }
        }
    }
}
