//! The story's marks on the map: where to go next, the ways in that have been seen, posts and ropes.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Painter, Pos2, vec2},
};
use burgage_grid::{Area, Floor};
use burgage_sim::{Character, Footing, Sight};

use super::{Tale, Telling, card, colour_of, floor_name};
use crate::{
    map::Clutter,
    ui::{Canvas, Layer, theme, widgets},
    view::{Lens, Storey},
};

/// How far inside the map's edges an arrow keeps, clear of the cards along them.
const INSET: egui::Vec2 = vec2(90.0, 60.0);
const FOOT_ROOM: f32 = 70.0;
const HEMP: Color32 = Color32::from_rgb(0xdc, 0xc4, 0x98);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (mark_plan, name_recruits, mark_goal).chain().in_set(Layer::Marks).in_set(Telling),
    );
}

fn mark_goal(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    tale: Res<Tale>,
    character: Res<Character>,
    mut clutter: ResMut<Clutter>,
) {
    let Some(goal) = tale.next.as_ref().and_then(|next| next.at) else { return };
    let (painter, point) = (canvas.painter(), lens.to_screen(goal.tile.centre()));
    let room = canvas.free().shrink2(INSET.min(canvas.free().size() / 4.0));
    let room = room.with_max_y((room.max.y - FOOT_ROOM).max(room.center().y));
    let cards = [card::NAME, "hands"].map(|name| canvas.card_rect(name));
    let is_clear = |point: Pos2| {
        room.contains(point) && !cards.iter().flatten().any(|card| card.expand(40.0).contains(point))
    };
    if is_clear(point) {
        let tip = point - vec2(0.0, lens.zoom().min(64.0) * 0.55);
        clutter.add(&lens, arrow(&painter, tip, egui::Vec2::DOWN));
        if goal.floor != character.floor {
            let text = floor_name(goal.floor);
            widgets::map_text(&painter, tip - vec2(0.0, 34.0), Align2::CENTER_BOTTOM, &text, 13.0);
        }
        return;
    }
    let (middle, heading) = (room.center(), (point - room.center()).normalized());
    let along =
        (0..room.size().length() as u32).step_by(4).map(|distance| middle + heading * distance as f32);
    let tip = along.take_while(|&at| is_clear(at)).last().unwrap_or(middle);
    clutter.add(&lens, arrow(&painter, tip, heading));
    if lens.shows_ground() {
        let paces = format!("{} paces", widgets::grouped(character.at().steps_to(goal)));
        widgets::map_text(&painter, tip - heading * vec2(70.0, 46.0), Align2::CENTER_CENTER, &paces, 13.0);
    }
}

/// Returns the room that it takes.
fn arrow(painter: &Painter, tip: Pos2, heading: egui::Vec2) -> egui::Rect {
    let (neck, side) = (tip - heading * 16.0, heading.rot90() * 10.0);
    painter.line_segment([neck, neck - heading * 16.0], (11.0, theme::INK));
    painter.add(egui::Shape::convex_polygon(
        vec![tip, neck + side, neck - side],
        theme::BRASS,
        (2.0, theme::INK),
    ));
    painter.line_segment([neck + heading * 2.0, neck - heading * 14.0], (7.0, theme::BRASS));
    egui::Rect::from_points(&[tip, neck + side, neck - side, neck - heading * 16.0])
}

/// They stand among the drinkers, and would not be told from them.
fn name_recruits(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    storey: Res<Storey>,
    sight: Res<Sight>,
    tale: Res<Tale>,
) {
    for recruit in tale.companions.iter().filter(|it| it.footing == Footing::ForHire && lens.shows_street()) {
        if let Some(at) = recruit.at.filter(|&at| at.floor == storey.0 && sight.sees(at)) {
            let feet = lens.tiles_to_screen(Area::around(at.tile, 0)).center_bottom();
            widgets::map_text(&canvas.painter(), feet, Align2::CENTER_TOP, &recruit.portrait.name, 12.0);
        }
    }
}

fn mark_plan(canvas: Res<Canvas>, lens: Res<Lens>, storey: Res<Storey>, tale: Res<Tale>) {
    if !lens.shows_street() {
        return;
    }
    let painter = canvas.painter();
    for way in tale.next.iter().flat_map(|next| &next.ways_in).filter(|_| storey.0 == Floor::GROUND) {
        let frame = lens.tiles_to_screen(Area::around(way.tile, 0));
        painter.rect_stroke(frame, 3.0, (1.5, theme::SKY), egui::StrokeKind::Inside);
        widgets::map_text(&painter, frame.center_top(), Align2::CENTER_BOTTOM, way.kind.label(), 12.0);
    }
    for rope in tale.ropes.iter().filter(|rope| [rope.foot.floor, rope.head.floor].contains(&storey.0)) {
        let ends = [rope.foot, rope.head].map(|end| lens.to_screen(end.tile.centre()));
        for (width, colour) in [(5.0, theme::INK), (3.0, HEMP)] {
            painter.line_segment(ends, (width, colour));
            for knot in [0.0, 0.33, 0.66, 1.0] {
                painter.circle_filled(ends[0].lerp(ends[1], knot), width, colour);
            }
        }
    }
    for (place, companion) in tale.crew().enumerate() {
        let posts = companion.orders.first().map(|order| order.post).into_iter();
        for spot in
            posts.chain(companion.at.filter(|_| companion.is_posted)).filter(|it| it.floor == storey.0)
        {
            let centre = lens.to_screen(spot.tile.centre());
            painter.circle_stroke(centre, lens.zoom() * 0.5, (2.0, colour_of(place)));
        }
    }
}
