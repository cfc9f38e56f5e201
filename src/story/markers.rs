//! The story's markers on the map: the next goal, known entrances, posts and ropes.

use bevy_egui::egui::{Align2, Painter, Pos2, vec2};
use burgage_sim::{CrewStatus, Sight};

use super::{StoryState, card, crew_colour};
use crate::{
    game::{Playing, shows_present},
    map::LabelObstacles,
    prelude::*,
    ui::{AddUi, Canvas, Layer, theme, widgets},
    view::{Lens, ShownFloor},
};

/// The arrow's margin from the map's edges, which keeps it clear of the cards.
const INSET: egui::Vec2 = vec2(90.0, 60.0);
const FOOT_ROOM: f32 = 70.0;
const HEMP: Color32 = Color32::from_rgb(0xdc, 0xc4, 0x98);

pub(super) fn plugin(app: &mut App) {
    let marks = (mark_plan, name_recruits, mark_goal).chain();
    app.add_ui(Layer::Marks, marks.in_set(Playing).run_if(shows_present));
}

fn mark_goal(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    story: Res<StoryState>,
    character: Res<Character>,
    mut obstacles: ResMut<LabelObstacles>,
) {
    let Some(goal) = story.next.as_ref().and_then(|next| next.pointer).filter(|&at| at != character.at())
    else {
        return;
    };
    let (painter, point) = (canvas.painter(), lens.to_screen(goal.tile.centre()));
    let room = canvas.free().shrink2(INSET.min(canvas.free().size() / 4.0));
    let room = room.with_max_y((room.max.y - FOOT_ROOM).max(room.center().y));
    let cards = [card::NAME, "hands", "log", "exposure", "local map"].map(|name| canvas.card_rect(name));
    let is_clear = |point: Pos2| {
        room.contains(point) && !cards.iter().flatten().any(|card| card.expand(40.0).contains(point))
    };
    if is_clear(point) {
        // It comes from below when the character stands above, so that it never covers them.
        let is_under = (1..=2).contains(&(goal.tile.y - character.tile.y))
            && goal.tile.x.abs_diff(character.tile.x) <= 1;
        let heading = if is_under { egui::Vec2::UP } else { egui::Vec2::DOWN };
        obstacles.add(&lens, arrow(&painter, point - heading * lens.zoom().min(64.0) * 0.55, heading));
        return;
    }
    let (middle, heading) = (room.center(), (point - room.center()).normalized());
    let along =
        (0..room.size().length() as u32).step_by(4).map(|distance| middle + heading * distance as f32);
    let tip = along.take_while(|&at| is_clear(at)).last().unwrap_or(middle);
    obstacles.add(&lens, arrow(&painter, tip, heading));
    if lens.shows_ground() {
        let paces = format!("{} paces", number(character.at().steps_to(goal)));
        widgets::map_text(&painter, tip - heading * vec2(70.0, 46.0), Align2::CENTER_CENTER, &paces, 13.0);
    }
}

/// Draws an arrow, and returns its bounds.
fn arrow(painter: &Painter, tip: Pos2, heading: egui::Vec2) -> egui::Rect {
    let (neck, side) = (tip - heading * 16.0, heading.rot90() * 10.0);
    painter.line_segment([neck, neck - heading * 16.0], (11.0, theme::INK));
    let head = vec![tip, neck + side, neck - side];
    painter.add(egui::Shape::convex_polygon(head, theme::BRASS, (2.0, theme::INK)));
    painter.line_segment([neck + heading * 2.0, neck - heading * 14.0], (7.0, theme::BRASS));
    egui::Rect::from_points(&[tip, neck + side, neck - side, neck - heading * 16.0])
}

/// Labels the sidekicks for hire, who otherwise look like any customer of the tavern.
fn name_recruits(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    storey: Res<ShownFloor>,
    sight: Res<Sight>,
    story: Res<StoryState>,
) {
    let recruits = story.companions.iter().filter(|it| it.status == CrewStatus::ForHire);
    for recruit in recruits.filter(|_| lens.shows_street()) {
        if let Some(at) = recruit.at.filter(|&at| at.floor == storey.0 && sight.sees(at)) {
            let feet = lens.tile_to_screen(at.tile).center_bottom();
            widgets::map_text(&canvas.painter(), feet, Align2::CENTER_TOP, &recruit.portrait.name, 12.0);
        }
    }
}

fn mark_plan(canvas: Res<Canvas>, lens: Res<Lens>, storey: Res<ShownFloor>, story: Res<StoryState>) {
    if !lens.shows_street() {
        return;
    }
    let painter = canvas.painter();
    for way in story.next.iter().flat_map(|next| &next.ways_in).filter(|_| storey.0 == Floor::GROUND) {
        let frame = lens.tile_to_screen(way.tile);
        painter.rect_stroke(frame, 3.0, (1.5, theme::SKY), egui::StrokeKind::Inside);
        widgets::map_text(&painter, frame.center_top(), Align2::CENTER_BOTTOM, way.kind.label(), 12.0);
    }
    for rope in story.ropes.iter().filter(|rope| [rope.foot.floor, rope.head.floor].contains(&storey.0)) {
        let ends = [rope.foot, rope.head].map(|end| lens.to_screen(end.tile.centre()));
        for (width, colour) in [(5.0, theme::INK), (3.0, HEMP)] {
            painter.line_segment(ends, (width, colour));
            for knot in [0.0, 0.33, 0.66, 1.0] {
                painter.circle_filled(ends[0].lerp(ends[1], knot), width, colour);
            }
        }
    }
    for (place, companion) in story.crew().enumerate() {
        let post = companion.orders.first().map(|order| order.post);
        let at = companion.at.filter(|_| companion.is_posted);
        for spot in post.into_iter().chain(at).filter(|it| it.floor == storey.0) {
            let centre = lens.to_screen(spot.tile.centre());
            painter.circle_stroke(centre, lens.zoom() * 0.5, (2.0, crew_colour(place)));
        }
    }
}
