//! The controls of a town's replay.

use crate::{
    game::Replay,
    map::{Census, Shown},
    prelude::*,
    ui::{AddUi, Canvas, Layer, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Floating, show_timeline.run_if(resource_exists::<Replay>));
}

fn show_timeline(
    mut commands: Commands,
    canvas: Res<Canvas>,
    census: Res<Census>,
    shown: Shown,
    mut replay: ResMut<Replay>,
) {
    let buildings =
        shown.town(replay.city).map_or(0, |town| town.buildings().filter(|it| it.is_finished()).count());
    let mut wanted = replay.clone();
    canvas.card("timeline", egui::Align2::CENTER_BOTTOM, |ui| {
        ui.set_width(310.0);
        ui.horizontal(|ui| {
            let year = Date(wanted.turn()).year();
            ui.colored_label(theme::BRASS, format!("{} in year {year}", census.name(wanted.city)));
            widgets::at_right(ui, |ui| ui.weak(format!("{buildings} buildings")));
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let days = wanted.founded as f32..=wanted.today as f32;
        if ui.add(egui::Slider::new(&mut wanted.moment, days).show_value(false).smart_aim(false)).dragged() {
            wanted.is_playing = false;
        }
        ui.horizontal(|ui| {
            if ui.button(if wanted.is_playing { "Pause" } else { "Play" }).clicked() {
                wanted.is_playing = !wanted.is_playing;
                if wanted.turn() >= wanted.today {
                    wanted = Replay::new(wanted.city, wanted.founded, wanted.today);
                }
            }
            if widgets::at_right(ui, |ui| ui.button("Back to today")).clicked() {
                commands.remove_resource::<Replay>();
            }
        });
    });
    replay.set_if_neq(wanted);
}
