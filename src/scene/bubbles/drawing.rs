//! Draws speech bubbles, clear of each other, the speakers, the character and the cards.

use std::sync::Arc;

use bevy_egui::egui::{Align2, FontId, Galley, Pos2, Rect, TextFormat, text::LayoutJob};

use super::{Conversations, Playback};
use crate::{
    map::with_meaning,
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, theme},
    view::Lens,
};

/// In points.
const BUBBLE_WIDTH: f32 = 230.0;
const CAPTION_WIDTH: f32 = 340.0;
const PADDING: egui::Vec2 = egui::vec2(9.0, 6.0);
const TAIL: f32 = 12.0;
/// How far a bubble may be from its speaker, in bubble heights.
const REACH: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Floating, draw_bubbles.run_if(in_state(Screen::Game)));
}

fn draw_bubbles(
    canvas: Res<Canvas>,
    lens: Res<Lens>,
    talk: Res<Conversations>,
    character: If<Res<Character>>,
) {
    let (painter, room) = (canvas.painter(), canvas.free().shrink(10.0));
    let body = |at: Spot| {
        let tile = lens.tile_to_screen(at.tile);
        tile.with_min_y(tile.min.y - tile.height() / 2.0)
    };
    let speakers = talk.shown().flat_map(|playing| playing.speakers.map(|(_, at)| at));
    let mut taken: Vec<_> = speakers.chain([character.at()]).map(body).collect();
    taken.extend(canvas.cards().chain(canvas.card_rect("hover")));
    let top = Rect::from_center_size(room.center_top() - egui::vec2(0.0, TAIL), egui::Vec2::ZERO);
    // Reserves a place for the tails under all the bubbles, so that no tail covers text.
    let tails = painter.add(egui::Shape::Noop);
    let mut shapes = Vec::new();
    for playing in talk.shown() {
        let is_seen = |body: &Rect| playing.is_in_earshot && lens.shows_ground() && room.intersects(*body);
        let speaker = Some(body(playing.speaker())).filter(is_seen);
        let text = lettering(&painter, playing, if speaker.is_some() { BUBBLE_WIDTH } else { CAPTION_WIDTH });
        let place = |near| find_room(text.size() + 2.0 * PADDING, near, room, &taken);
        let near_speaker = speaker.and_then(|speaker| Some((place(speaker)?, Some(speaker))));
        let Some((bubble, speaker)) = near_speaker.or_else(|| Some((place(top)?, None))) else { continue };
        taken.push(bubble.expand(3.0));
        painter.rect(bubble, 7.0, theme::PARCHMENT, (1.5, theme::INK), egui::StrokeKind::Outside);
        if let Some(speaker) = speaker {
            let (tail, seam) = tail(bubble, speaker);
            shapes.extend(tail);
            painter.rect_filled(seam, 0.0, theme::PARCHMENT);
        }
        // The font has no bold weight, so the text is drawn twice.
        for _ in 0..2 {
            painter.galley((bubble.min + PADDING).round(), text.clone(), theme::INK);
        }
    }
    painter.set(tails, egui::Shape::Vec(shapes));
}

/// The speaker's name, the line, and translations of its local words.
fn lettering(painter: &egui::Painter, playing: &Playback, width: f32) -> Arc<Galley> {
    let line = &playing.conversation.lines[playing.line];
    let small = TextFormat::simple(FontId::proportional(11.0), theme::LEATHER);
    let italic = TextFormat { italics: true, ..small.clone() };
    let mut job = LayoutJob::default();
    job.wrap.max_width = width;
    job.append(&format!("{}\n", line.speaker), 0.0, small);
    job.append(&line.text, 0.0, TextFormat::simple(FontId::proportional(14.0), theme::INK));
    for saying in playing.conversation.glossary.iter().filter(|saying| line.text.contains(&saying.text)) {
        job.append(&format!("\n{}", with_meaning(saying)), 0.0, italic.clone());
    }
    painter.layout_job(job)
}

/// The nearest free place, preferably above the speaker.
fn find_room(size: egui::Vec2, speaker: Rect, room: Rect, taken: &[Rect]) -> Option<Rect> {
    let gaps = (0..=2 * REACH).map(|half| TAIL + half as f32 * size.y / 2.0);
    let places = gaps.flat_map(|gap| {
        [0.0, -0.4, 0.4].into_iter().flat_map(move |aside| {
            let above = speaker.center_top() + egui::vec2(aside * size.x, -gap);
            let below = speaker.center_bottom() + egui::vec2(aside * size.x, gap);
            [Align2::CENTER_BOTTOM.anchor_size(above, size), Align2::CENTER_TOP.anchor_size(below, size)]
        })
    });
    let inside = |place: Rect| Rect::from_min_size(place.min.min(room.max - size).max(room.min), size);
    places.map(inside).find(|place| taken.iter().all(|other| !other.intersects(*place)))
}

/// The tail's shapes, and the piece of the bubble's border to paint over.
fn tail(bubble: Rect, speaker: Rect) -> ([egui::Shape; 2], Rect) {
    let is_above = bubble.center().y < speaker.center().y;
    let (edge, tip) = if is_above {
        (bubble.max.y - 0.5, speaker.center_top())
    } else {
        (bubble.min.y + 0.5, speaker.center_bottom())
    };
    let middle = tip.x.min(bubble.max.x - 15.0).max(bubble.min.x + 15.0);
    let corners = vec![Pos2::new(middle - 6.0, edge), tip, Pos2::new(middle + 6.0, edge)];
    let rim = egui::Shape::line(corners.clone(), (3.0, theme::INK));
    let seam = Rect::from_center_size(Pos2::new(middle, edge), egui::vec2(9.0, 5.0));
    ([rim, egui::Shape::convex_polygon(corners, theme::PARCHMENT, egui::Stroke::NONE)], seam)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_speakers_in_a_huddle_get_three_bubbles_that_cover_nothing_even_in_a_corner() {
        let room = Rect::from_min_size(Pos2::ZERO, egui::vec2(1024.0, 400.0));
        for corner in [room.center(), room.min, room.max - egui::vec2(96.0, 48.0)] {
            let bodies = [0.0, 32.0, 64.0]
                .map(|x| Rect::from_min_size(corner + egui::vec2(x, 0.0), egui::vec2(32.0, 48.0)));
            let mut taken = bodies.to_vec();
            for body in bodies {
                let bubble = find_room(egui::vec2(248.0, 70.0), body, room, &taken).unwrap();
                assert!(room.contains_rect(bubble) && taken.iter().all(|other| !other.intersects(bubble)));
                taken.push(bubble);
            }
        }
    }
}
