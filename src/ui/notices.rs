//! Shows notices over the map, and expires them.

use super::{AddUi, Canvas, Layer, theme};
use crate::{
    notice::Notice,
    prelude::*,
    screen::{Dialog, Screen},
};

/// A change of screen clears an error that has been shown for this many seconds.
const SEEN_AFTER: f32 = 3.0;
const MOST_SHOWN: usize = 4;
const WIDTH: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Notice>().add_ui(Layer::Floating, show_notices);
}

fn show_notices(
    canvas: Res<Canvas>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    mut arrivals: MessageReader<Notice>,
    mut shown: Local<Vec<(Notice, f32)>>,
) {
    let now = time.elapsed_secs();
    // Clears old notices, which would cover a new dialog's buttons.
    if dialog.is_changed() && ![Dialog::None, Dialog::Cutscene].contains(&dialog) {
        shown.retain(|(notice, _)| !matches!(notice, Notice::Info(_)));
    }
    for notice in arrivals.read() {
        shown.retain(|(earlier, _)| earlier != notice && !matches!(earlier, Notice::Busy(_)));
        shown.push((notice.clone(), now));
    }
    // Notices are held until a cutscene ends.
    if **dialog == Dialog::Cutscene {
        return shown.iter_mut().for_each(|(_, since)| *since = f32::INFINITY);
    }
    shown.iter_mut().for_each(|(_, since)| *since = since.min(now));
    shown.retain(|(notice, since)| match notice {
        Notice::Info(text) => now - since < 2.5 + text.len() as f32 / 20.0,
        Notice::Busy(_) | Notice::Error(_) => !screen.is_changed() || now - since < SEEN_AFTER,
    });
    if shown.is_empty() {
        return;
    }
    let top = canvas.free().center_top() + egui::vec2(0.0, 10.0);
    let mut cards: Vec<_> = canvas.cards().collect();
    cards.sort_by(|a, b| a.top().total_cmp(&b.top()));
    let below = |y: f32, card: &egui::Rect| {
        let first_line =
            egui::Rect::from_min_size(egui::pos2(top.x - WIDTH / 2.0, y), egui::vec2(WIDTH, 40.0));
        if card.intersects(first_line) { card.bottom() + 6.0 } else { y }
    };
    let area = egui::Area::new("notices".into())
        .order(egui::Order::Tooltip)
        .interactable(shown.iter().any(|(notice, _)| matches!(notice, Notice::Error(_))))
        .pivot(egui::Align2::CENTER_TOP)
        .fixed_pos(egui::pos2(top.x, cards.iter().fold(top.y, below)));
    area.show(canvas.ctx(), |ui| {
        ui.set_width(WIDTH);
        ui.vertical_centered(|ui| {
            let mut room = 0..MOST_SHOWN;
            shown.retain(|(notice, _)| room.next().is_none() || !show_notice(ui, notice));
        });
    });
}

/// Returns whether the player dismissed it.
fn show_notice(ui: &mut egui::Ui, notice: &Notice) -> bool {
    let frame = egui::Frame::popup(ui.style());
    match notice {
        Notice::Info(text) | Notice::Busy(text) => {
            ui.ctx().request_repaint();
            frame.show(ui, |ui| ui.label(text));
            false
        }
        Notice::Error(text) => {
            let frame = frame.stroke((1.5, theme::EMBER));
            let dismiss = frame.show(ui, |ui| {
                egui::ScrollArea::vertical().id_salt(text).max_height(160.0).show(ui, |ui| ui.label(text));
                ui.button("Dismiss")
            });
            dismiss.inner.clicked()
        }
    }
}
