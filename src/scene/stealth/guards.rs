//! Draws each guard's field of view, next moves and alert icon.

use bevy_egui::egui::Pos2;
use burgage_sim::{Alert, Closeness, GuardView, Who};

use super::{LEAST_ZOOM, edges, offset, shows_stealth};
use crate::{
    game::{GuardSight, Stealth},
    map::Pointer,
    prelude::*,
    scene::{SceneView, VisibleFigures},
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::Lens,
};

const ALARM: Color32 = Color32::from_rgb(0xff, 0x5c, 0x48);
/// Visible on both sunlit paving and blue night, and distinct from the blue of entrances.
const WATCHFUL: Color32 = Color32::from_rgb(0xe8, 0x6c, 0xb4);
const BADGE: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    let is_close = |lens: Res<Lens>| lens.zoom() >= LEAST_ZOOM;
    app.add_ui(Layer::Overlay, draw_gazes.run_if(shows_stealth.and_then(is_close)))
        .add_ui(Layer::Marks, mark_guards.run_if(shows_stealth.and_then(is_close)));
}

/// Alerts differ in icon as well as in colour.
fn alert_icon(alert: Alert) -> (&'static str, Color32) {
    match alert {
        Alert::Stunned => ("z", theme::FADED),
        Alert::Calm => ("", WATCHFUL),
        Alert::Suspicious | Alert::Investigating => ("?", theme::BRASS),
        Alert::Searching => ("?!", theme::EMBER),
        Alert::Chasing => ("!", ALARM),
    }
}

/// Where the guard's sprite is, if it is drawn.
fn drawn_at(visible: &VisibleFigures, guard: &GuardView) -> Option<Vec2> {
    visible.find(Who::Guard(guard.id)).map(|walker| walker.point)
}

fn draw_gazes(canvas: Res<Canvas>, view: SceneView, stealth: Res<Stealth>) {
    let (painter, lens, floor) = (canvas.painter(), &*view.lens, view.floor());
    let shows = |tile: Tile| view.is_known(tile.on(floor)) && !view.is_under_a_roof(tile.on(floor));
    let known = stealth.guards.iter().filter(|it| it.guard.is_tracked);
    for GuardSight { guard, gaze, coming } in known {
        let colour = alert_icon(guard.alert).1;
        let is_on_show = |tile: Tile| guard.at.floor == floor && shows(tile);
        let gaze: Vec<_> = gaze.iter().copied().filter(|&(tile, _)| is_on_show(tile)).collect();
        let mut fill = egui::Mesh::default();
        for &(tile, closeness) in &gaze {
            let strength = if closeness == Closeness::Near { 0.42 } else { 0.26 };
            fill.add_colored_rect(lens.tile_to_screen(tile), colour.gamma_multiply(strength));
        }
        painter.add(fill);
        let holds = |tile: Tile| gaze.iter().any(|&(seen, _)| seen == tile);
        for edge in gaze.iter().flat_map(|&(tile, _)| edges(lens, tile, holds)) {
            rimmed_line(&painter, edge.to_vec(), colour);
        }
        for &tile in coming.iter().filter(|&&tile| is_on_show(tile)) {
            let square = lens.tile_to_screen(tile).shrink(0.3 * lens.zoom());
            painter.rect_stroke(square, 2.0, (1.5, colour.gamma_multiply(0.85)), egui::StrokeKind::Inside);
        }
        let mut last = guard.at;
        let beats = guard.next.iter().zip(0_u8..);
        for (beat, nth) in beats.filter(|(beat, _)| beat.at.floor == floor && shows(beat.at.tile)) {
            if std::mem::replace(&mut last, beat.at) != beat.at {
                let colour = colour.gamma_multiply(0.95 - 0.11 * f32::from(nth));
                let middle = lens.to_screen(beat.at.tile.centre());
                chevron(&painter, middle, beat.facing, 0.16 * lens.zoom(), colour);
            }
        }
    }
}

fn chevron(painter: &egui::Painter, at: Pos2, dir: Dir, size: f32, colour: Color32) {
    let ahead = egui::Vec2::from(offset(dir).normalize().to_array()) * size;
    let points = vec![at - 0.5 * ahead + ahead.rot90(), at + 0.5 * ahead, at - 0.5 * ahead - ahead.rot90()];
    rimmed_line(painter, points, colour);
}

/// A line with a dark border, which is visible on any background.
fn rimmed_line(painter: &egui::Painter, points: Vec<Pos2>, colour: Color32) {
    let rim = theme::INK.gamma_multiply(0.5 * f32::from(colour.a()) / 255.0);
    painter.add(egui::Shape::line(points.clone(), (4.0, rim)));
    painter.add(egui::Shape::line(points, (2.0, colour)));
}

fn mark_guards(
    canvas: Res<Canvas>,
    view: SceneView,
    visible: Res<VisibleFigures>,
    pointer: Res<Pointer>,
    stealth: Res<Stealth>,
) {
    let (painter, lens, floor) = (canvas.painter(), &*view.lens, view.floor());
    let overhead = |point: Vec2| lens.to_screen(point - Vec2::Y) - egui::vec2(0.0, BADGE + 2.0);
    let (guards, mut labelled) = (stealth.guards.iter().map(|it| &it.guard), Vec::<Pos2>::new());
    for guard in guards.filter(|guard| guard.at.floor.0.abs_diff(floor.0) <= 1) {
        let drawn = drawn_at(&visible, guard);
        let Some(point) = drawn.or(guard.is_noticed.then(|| guard.at.tile.centre())) else { continue };
        let ((sign, colour), feet) = (alert_icon(guard.alert), lens.to_screen(point));
        let whereabouts = match guard.at.floor.cmp(&floor) {
            std::cmp::Ordering::Less => "below",
            std::cmp::Ordering::Equal => "",
            std::cmp::Ordering::Greater => "above",
        };
        // A guard who is heard but not seen is drawn as a ring.
        if drawn.is_none() {
            let radius = (0.34 * lens.zoom()).max(6.0);
            painter.circle(feet, radius, theme::INK.gamma_multiply(0.55), (1.5, colour));
            chevron(&painter, feet, guard.facing, 0.45 * radius, colour);
            let below = feet + egui::vec2(0.0, radius);
            if labelled.iter().all(|other| other.distance(below) > 36.0) {
                labelled.push(below);
                widgets::map_text(&painter, below, egui::Align2::CENTER_TOP, whereabouts, 11.0);
            }
        }
        if !sign.is_empty() {
            badge(&painter, overhead(point), sign, colour, guard.suspicion);
        }
        if pointer.at.is_some_and(|pointer| pointer.distance(feet) <= (0.7 * lens.zoom()).max(BADGE)) {
            let above = overhead(point) - egui::vec2(0.0, if sign.is_empty() { -BADGE } else { BADGE + 3.0 });
            widgets::map_text(&painter, above, egui::Align2::CENTER_BOTTOM, guard.doing, 13.0);
        }
    }
    let exposure = &stealth.exposure;
    let is_at_risk = exposure.is_sneaking || exposure.is_trespassing;
    for eye in exposure.onlookers.iter().filter(|eye| eye.floor == floor && is_at_risk) {
        badge(&painter, overhead(eye.tile.centre()), "👁", theme::PARCHMENT, 0.0);
    }
    if let Some(eye) = exposure.peeking.filter(|eye| eye.floor == floor) {
        badge(&painter, lens.to_screen(eye.tile.centre()), "👁", theme::SKY, 0.0);
    }
}

/// An icon in a disc, with an arc that fills as suspicion grows.
fn badge(painter: &egui::Painter, at: Pos2, sign: &str, colour: Color32, suspicion: f32) {
    painter.circle(at, BADGE, theme::INK, (1.0, colour));
    let galley = painter.layout_no_wrap(sign.to_owned(), egui::FontId::proportional(13.0), colour);
    widgets::outlined(painter, at - galley.size() / 2.0, &galley, 0.0, [colour, theme::INK]);
    if suspicion > 0.0 {
        let turns = (0..=24_u8).map(|n| (f32::from(n) / 24.0 * suspicion - 0.25) * std::f32::consts::TAU);
        let arc = turns.map(|angle| at + egui::Vec2::angled(angle) * (BADGE + 2.0)).collect();
        painter.add(egui::Shape::line(arc, (3.0, colour)));
    }
}
