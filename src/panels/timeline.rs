//! The controls of a town's replay, and of the world's.

use crate::{
    controls::{Control, on_press},
    game::{Replay, replay_world},
    map::{Census, Shown},
    prelude::*,
    screen::{Phase, Screen},
    ui::{AddUi, Canvas, Layer, theme, widgets},
    viewpoint::is_playing,
};

pub(super) fn plugin(app: &mut App) {
    let is_asked = in_state(Screen::Game).and_then(on_press(Control::Timeline)).and_then(not(is_playing));
    app.add_systems(Update, toggle.in_set(Phase::Input).run_if(is_asked))
        .add_ui(Layer::Floating, show_timeline.run_if(resource_exists::<Replay>));
}

/// Opens the world's timeline, or closes whichever is open.
pub(super) fn toggle(world: &mut World) {
    if world.remove_resource::<Replay>().is_none() {
        let snapshot = burgage_sim::snapshot(world);
        replay_world(world, snapshot);
    }
}

fn show_timeline(
    mut commands: Commands,
    canvas: Res<Canvas>,
    census: Res<Census>,
    shown: Shown,
    mut replay: ResMut<Replay>,
) {
    let (subject, tally) = match replay.city {
        Some(city) => {
            let buildings =
                shown.town(city).map_or(0, |town| town.buildings().filter(|it| it.is_finished()).count());
            (census.name(city), burgage_text::tally(buildings, "building"))
        }
        None => {
            let towns = census.headcounts.cities.iter().filter(|town| town.0 > 0).count();
            (
                "The world",
                format!(
                    "{} in {}",
                    burgage_text::tally(towns, "town"),
                    burgage_text::tally(census.politics.banners.len(), "realm")
                ),
            )
        }
    };
    let mut wanted = replay.clone();
    canvas.card("timeline", egui::Align2::CENTER_BOTTOM, |ui| {
        ui.set_width((canvas.free().width() * 0.42).clamp(310.0, 560.0));
        ui.horizontal(|ui| {
            let title = format!("{subject} in year {}", Date(wanted.turn()).year());
            ui.label(RichText::new(title).font(theme::display(17.0)).color(theme::BRASS));
            widgets::at_right(ui, |ui| ui.weak(tally));
        });
        if wanted.city.is_none() {
            // Two lines' room, so that the slider stays under the pointer.
            ui.vertical(|ui| {
                ui.set_height(32.0);
                widgets::note(ui, census.headline.clone().unwrap_or_default());
            });
        }
        ui.spacing_mut().slider_width = ui.available_width();
        let days = wanted.founded as f32..=wanted.today as f32;
        if ui
            .add(egui::Slider::new(&mut wanted.moment, days).show_value(false).smart_aim(false))
            .is_pointer_button_down_on()
        {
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
