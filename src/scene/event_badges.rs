//! Badges on the map where recent events happened. A click on one opens it in the book.

use bevy::platform::collections::HashSet;
use burgage_sim::{History, Importance};

use crate::{
    game::shows_present,
    map::{LabelObstacles, Pointer, Selection},
    prelude::*,
    ui::{AddUi, Canvas, Icons, Layer, theme},
    view::Lens,
    viewpoint::Played,
};

/// How many days a badge stays, and over how many of those it fades.
const LIFE: (f32, f32) = (60.0, 20.0);
const RADIUS: f32 = 10.5;
/// From further off than this zoom, only notable events have badges.
const NEAR: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    // In the street they would cover the character.
    let is_clear = |played: Played, lens: Res<Lens>| !(played.is_some() && lens.shows_ground());
    app.add_ui(Layer::Badges, draw_badges.run_if(shows_present.and_then(is_clear)));
}

fn draw_badges(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    clock: Res<Clock>,
    history: Res<History>,
    icons: Res<Icons>,
    mut pointer: ResMut<Pointer>,
    mut obstacles: ResMut<LabelObstacles>,
) {
    let (painter, mut marked) = (canvas.painter(), HashSet::new());
    let least = if lens.zoom() < NEAR { Importance::Notable } else { Importance::Trifling };
    // Skips the first two turns, when the first towns and realms are founded.
    let recent = history.from(clock.turn().saturating_sub(LIFE.0 as u32).max(2)).iter().rev();
    let mut recent: Vec<_> =
        recent.filter(|event| event.category().is_chronicled() && event.importance() >= least).collect();
    recent.sort_by_key(|event| std::cmp::Reverse(event.importance()));
    for event in recent
        .into_iter()
        .filter(|event| marked.insert((event.city(), lens.shows_ground().then_some(event.at))))
    {
        let opacity = ((LIFE.0 - clock.turn().saturating_sub(event.turn()) as f32) / LIFE.1).min(1.0);
        let at = lens.to_screen(event.at.centre());
        let rim = if event.importance() >= Importance::Great { theme::BRASS } else { theme::LEATHER };
        painter.circle(at, RADIUS, theme::INK.gamma_multiply(opacity), (1.0, rim.gamma_multiply(opacity)));
        icons.paint(&painter, event.category().icon(), at, Color32::WHITE.gamma_multiply(opacity));
        let area = egui::Rect::from_pos(at).expand(RADIUS);
        obstacles.add(&lens, area);
        // Over a town's own marker, a click is for the town.
        if pointer.target.is_none() {
            pointer.claim(area, Selection::Event(event.id));
        }
    }
}
