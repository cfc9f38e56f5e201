//! The last few messages about the character, shown above the action card.

use crate::{
    game::Playing,
    prelude::*,
    screen::{InitGameResource, Phase},
    ui::{Canvas, theme, widgets},
};

const MOST_LINES: usize = 4;
const WIDTH: f32 = 440.0;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Log>()
        .add_systems(Update, read_messages.in_set(Phase::Read).after(super::talk::ReadTalk).in_set(Playing));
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
    /// It is a card like any other, so that speech bubbles keep clear of it.
    pub(super) fn show(&self, canvas: &Canvas, foot: egui::Pos2) {
        if self.0.is_empty() {
            return;
        }
        let room = canvas.free().shrink(10.0);
        let width = WIDTH.min(2.0 * (foot.x - room.left()).min(room.right() - foot.x));
        let area = egui::Area::new("log".into()).interactable(false).fade_in(false);
        canvas.pin(area.pivot(egui::Align2::CENTER_BOTTOM).fixed_pos(foot - egui::vec2(0.0, 4.0)), |ui| {
            ui.set_width(width);
            for (text, _) in &self.0 {
                let font = egui::FontId::proportional(14.0);
                let galley = ui.painter().layout(text.clone(), font, theme::PARCHMENT, width - 12.0);
                let (_, row) = ui.allocate_space(egui::vec2(width, galley.size().y + 2.0));
                let frame = egui::Rect::from_center_size(row.center(), galley.size());
                ui.painter().rect_filled(
                    frame.expand2(egui::vec2(6.0, 2.0)),
                    4.0,
                    theme::INK.gamma_multiply(0.7),
                );
                widgets::outlined(ui.painter(), frame.min, &galley, 0.0, [theme::PARCHMENT, theme::INK]);
            }
        });
        canvas.ctx().request_repaint_after_secs(1.0);
    }
}
