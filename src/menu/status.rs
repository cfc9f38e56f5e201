//! The card over the preview that says how far the world has come.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_atlas::Stage;
use burgage_sim::Date;

use super::{
    Recipe,
    preview::{Preview, Progress},
};
use crate::{
    map::{Census, Overlay, Shown},
    screen::Screen,
    ui::{Canvas, Layer, theme, widgets::grouped},
    view::Lens,
};

/// The parts of the bar that the land and the founding take. History has the rest.
const LAND_SHARE: f32 = 0.3;
const FOUNDING_SHARE: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (show_progress, show_map_tools).in_set(Layer::Floating).run_if(in_state(Screen::NewGame)),
    );
}

fn show_progress(
    canvas: Res<Canvas>,
    preview: Res<Preview>,
    recipe: Res<Recipe>,
    census: Res<Census>,
    shown: Option<Shown>,
) {
    let (text, share) = match &preview.progress {
        Progress::Waiting => ("Raising the land".to_owned(), Some(0.0)),
        Progress::Shaped(stage) => (
            stage.label().to_owned(),
            Some(LAND_SHARE * (*stage as usize + 1) as f32 / Stage::ALL.len() as f32),
        ),
        Progress::Founding { towns, of } => (
            format!("Founding town {towns} of {of}"),
            Some(LAND_SHARE + FOUNDING_SHARE * *towns as f32 / *of as f32),
        ),
        Progress::History { turn } => {
            let done = *turn as f32 / recipe.history_turns() as f32;
            (
                format!("History: year {}", Date(*turn).year()),
                Some((LAND_SHARE + FOUNDING_SHARE).lerp(1.0, done)),
            )
        }
        Progress::Ready(snapshot) => {
            let people: u32 = census.iter().map(|city| city.population).sum();
            (format!("Year {}: {} people", Date(snapshot.turn()).year(), grouped(people)), None)
        }
        Progress::Failed(_) => ("This world cannot be made".to_owned(), None),
    };
    let warning = match &preview.progress {
        Progress::Failed(cause) => Some(cause.clone()),
        Progress::Waiting => None,
        _ => shown.and_then(|shown| shown.atlas().shortfall()),
    };
    canvas.card("progress", egui::Align2::RIGHT_BOTTOM, |ui| {
        ui.set_width(180.0);
        ui.label(text);
        if let Some(share) = share {
            ui.add(egui::ProgressBar::new(share).desired_height(5.0).fill(theme::BRASS));
        }
        if let Some(warning) = warning {
            ui.colored_label(theme::EMBER, warning);
        }
    });
}

fn show_map_tools(canvas: Res<Canvas>, mut overlay: ResMut<Overlay>, mut lens: ResMut<Lens>) {
    canvas.card("map tools", egui::Align2::RIGHT_TOP, |ui| {
        ui.horizontal(|ui| {
            overlay.picker(ui);
            if ui
                .button("Fit")
                .on_hover_text("See the whole world. Drag to pan, and use the wheel to zoom.")
                .clicked()
            {
                lens.show_whole_world();
            }
        });
    });
}
