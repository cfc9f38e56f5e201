//! The last few messages about the character, shown above the action card.

use crate::{
    game::Playing,
    prelude::*,
    screen::{InitGameResource, Phase},
    ui::{Canvas, theme, widgets},
};

const MOST_LINES: usize = 4;
const WIDTH: f32 = 520.0;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Log>().add_systems(Update, read_messages.in_set(Phase::Read).in_set(Playing));
}

/// Each line with the time at which it expires, in seconds.
#[derive(Resource, Default)]
pub(super) struct Log(Vec<(String, f32)>);

fn read_messages(world: &mut World) {
    let (messages, now) = (burgage_sim::take_notices(world), world.resource::<Time<Real>>().elapsed_secs());
    let lines = &mut world.resource_mut::<Log>().into_inner().0;
    for text in messages {
        lines.retain(|line| line.0 != text);
        let until = now + 5.0 + text.len() as f32 / 12.0;
        lines.push((text, until));
    }
    lines.retain(|line| now < line.1);
    lines.drain(..lines.len().saturating_sub(MOST_LINES));
}

impl Log {
    pub(super) fn show(&self, canvas: &Canvas, mut foot: egui::Pos2) {
        let (painter, room) = (canvas.painter(), canvas.free().shrink(10.0));
        let width = WIDTH.min(2.0 * (foot.x - room.left()).min(room.right() - foot.x));
        for (text, _) in self.0.iter().rev() {
            let font = egui::FontId::proportional(14.0);
            let galley = painter.layout(text.clone(), font, theme::PARCHMENT, width);
            let frame = egui::Align2::CENTER_BOTTOM.anchor_size(foot - egui::vec2(0.0, 6.0), galley.size());
            painter.rect_filled(frame.expand2(egui::vec2(6.0, 2.0)), 4.0, theme::INK.gamma_multiply(0.7));
            widgets::outlined(&painter, frame.min, &galley, 0.0, [theme::PARCHMENT, theme::INK]);
            foot.y = frame.min.y;
            canvas.ctx().request_repaint_after_secs(1.0);
        }
    }
}
