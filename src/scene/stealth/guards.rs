//! Each guard's field of view, the way he means to go, and a mark for his state of mind.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, Pos2},
};
use burgage_grid::{Area, Coord, Dir, Tile};
use burgage_sim::{Alert, Closeness, GuardView, Who};

use super::{LEAST_ZOOM, Prowl, Watcher, is_prowling};
use crate::{
    map::Pointer,
    scene::{Cast, Stage},
    ui::{Canvas, Layer, theme, widgets},
    view::Lens,
};

const ALARM: Color32 = Color32::from_rgb(0xff, 0x5c, 0x48);
/// It must show against both sunlit paving and blue night, and differ from the blue of the ways in.
const WATCHFUL: Color32 = Color32::from_rgb(0xe8, 0x6c, 0xb4);
const BADGE: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    let is_close = |lens: Res<Lens>| lens.zoom() >= LEAST_ZOOM;
    app.add_systems(
        EguiPrimaryContextPass,
        (draw_gazes.in_set(Layer::Overlay), mark_guards.in_set(Layer::Marks))
            .run_if(is_prowling.and_then(is_close)),
    );
}

/// The sign tells the states apart as well as the colour does.
fn emblem(alert: Alert) -> (&'static str, Color32) {
    match alert {
        Alert::Stunned => ("z", theme::FADED),
        Alert::Calm => ("", WATCHFUL),
        Alert::Suspicious | Alert::Investigating => ("?", theme::BRASS),
        Alert::Searching => ("?!", theme::EMBER),
        Alert::Chasing => ("!", ALARM),
    }
}

/// Where his figure is, if it is drawn.
fn drawn_at(cast: &Cast, guard: &GuardView) -> Option<Vec2> {
    cast.iter().find(|walker| walker.figure.who == Who::Guard(guard.id)).map(|walker| walker.point)
}

fn draw_gazes(canvas: Res<Canvas>, stage: Stage, cast: Res<Cast>, prowl: Res<Prowl>) {
    let (painter, lens, floor) = (canvas.painter(), &*stage.lens, stage.floor());
    let shows = |tile: Tile| stage.is_known(tile.on(floor)) && !stage.is_under_a_roof(tile.on(floor));
    let known = prowl.guards.iter().filter(|it| it.guard.is_noticed || drawn_at(&cast, &it.guard).is_some());
    for Watcher { guard, gaze, coming } in known {
        let colour = emblem(guard.alert).1;
        let is_on_show = |tile: Tile| guard.at.floor == floor && shows(tile);
        let gaze: Vec<_> = gaze.iter().copied().filter(|&(tile, _)| is_on_show(tile)).collect();
        let mut fill = egui::Mesh::default();
        for &(tile, closeness) in &gaze {
            let strength = if closeness == Closeness::Near { 0.42 } else { 0.26 };
            fill.add_colored_rect(
                lens.tiles_to_screen(Area::around(tile, 0)),
                colour.gamma_multiply(strength),
            );
        }
        painter.add(fill);
        let holds = |tile: Tile| gaze.iter().any(|&(seen, _)| seen == tile);
        for (tile, side) in gaze.iter().flat_map(|&(tile, _)| Dir::CARDINAL.map(|side| (tile, side))) {
            if !holds(tile.step(side)) {
                let ends =
                    [-1, 1].map(|turn| lens.to_screen(tile.centre() + 0.5 * offset(side.turned(turn))));
                rimmed_line(&painter, ends.to_vec(), colour);
            }
        }
        for &tile in coming.iter().filter(|&&tile| is_on_show(tile)) {
            let square = lens.tiles_to_screen(Area::around(tile, 0)).shrink(0.3 * lens.zoom());
            painter.rect_stroke(square, 2.0, (1.5, colour.gamma_multiply(0.85)), egui::StrokeKind::Inside);
        }
        let mut last = guard.at;
        for (beat, nth) in
            guard.next.iter().zip(0_u8..).filter(|(beat, _)| beat.at.floor == floor && shows(beat.at.tile))
        {
            if std::mem::replace(&mut last, beat.at) != beat.at {
                let colour = colour.gamma_multiply(0.95 - 0.11 * f32::from(nth));
                chevron(
                    &painter,
                    lens.to_screen(beat.at.tile.centre()),
                    beat.facing,
                    0.16 * lens.zoom(),
                    colour,
                );
            }
        }
    }
}

fn offset(dir: Dir) -> Vec2 {
    IVec2::from(dir.offset()).as_vec2()
}

fn chevron(painter: &egui::Painter, at: Pos2, dir: Dir, size: f32, colour: Color32) {
    let ahead = egui::Vec2::from(offset(dir).normalize().to_array()) * size;
    let points = vec![at - 0.5 * ahead + ahead.rot90(), at + 0.5 * ahead, at - 0.5 * ahead - ahead.rot90()];
    rimmed_line(painter, points, colour);
}

/// It shows on pale paving at noon as well as by night.
fn rimmed_line(painter: &egui::Painter, points: Vec<Pos2>, colour: Color32) {
    let rim = theme::INK.gamma_multiply(0.5 * f32::from(colour.a()) / 255.0);
    painter.add(egui::Shape::line(points.clone(), (4.0, rim)));
    painter.add(egui::Shape::line(points, (2.0, colour)));
}

fn mark_guards(canvas: Res<Canvas>, stage: Stage, cast: Res<Cast>, pointer: Res<Pointer>, prowl: Res<Prowl>) {
    let (painter, lens, floor) = (canvas.painter(), &*stage.lens, stage.floor());
    let overhead = |point: Vec2| lens.to_screen(point - Vec2::Y) - egui::vec2(0.0, BADGE + 2.0);
    for Watcher { guard, .. } in prowl.guards.iter().filter(|it| it.guard.at.floor.0.abs_diff(floor.0) <= 1) {
        let drawn = drawn_at(&cast, guard);
        let Some(point) = drawn.or(guard.is_noticed.then(|| guard.at.tile.centre())) else { continue };
        let ((sign, colour), feet) = (emblem(guard.alert), lens.to_screen(point));
        let whereabouts = match guard.at.floor.cmp(&floor) {
            std::cmp::Ordering::Less => "below",
            std::cmp::Ordering::Equal => "",
            std::cmp::Ordering::Greater => "above",
        };
        // One who is only heard is a ring, since he is not drawn.
        if drawn.is_none() {
            let radius = (0.34 * lens.zoom()).max(6.0);
            painter.circle(feet, radius, theme::INK.gamma_multiply(0.55), (1.5, colour));
            chevron(&painter, feet, guard.facing, 0.45 * radius, colour);
            widgets::map_text(
                &painter,
                feet + egui::vec2(0.0, radius),
                egui::Align2::CENTER_TOP,
                whereabouts,
                11.0,
            );
        }
        if !sign.is_empty() {
            badge(&painter, overhead(point), sign, colour, guard.suspicion);
        }
        if pointer.at.is_some_and(|pointer| pointer.distance(feet) <= (0.7 * lens.zoom()).max(BADGE)) {
            let above = overhead(point) - egui::vec2(0.0, if sign.is_empty() { -BADGE } else { BADGE + 3.0 });
            widgets::map_text(&painter, above, egui::Align2::CENTER_BOTTOM, guard.doing, 13.0);
        }
    }
    let exposure = &prowl.exposure;
    for eye in exposure
        .onlookers
        .iter()
        .filter(|eye| eye.floor == floor && (exposure.is_sneaking || exposure.is_trespassing))
    {
        badge(&painter, overhead(eye.tile.centre()), "👁", theme::PARCHMENT, 0.0);
    }
    if let Some(eye) = exposure.peeking.filter(|eye| eye.floor == floor) {
        badge(&painter, lens.to_screen(eye.tile.centre()), "👁", theme::SKY, 0.0);
    }
}

/// A sign in a disc, with an arc round it that closes as suspicion grows.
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
