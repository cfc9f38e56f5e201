//! Says how far the previewed world has come, and what fell short.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui;
use burgage_atlas::Stage;
use burgage_sim::Date;

use super::{
    Recipe,
    preview::{Preview, Progress, cancel, start_again},
};
use crate::{
    map::{Census, Shown},
    ui::{
        theme,
        widgets::{self, grouped},
    },
};

/// The parts of the bar that the land and the founding take. History has the rest.
const LAND_SHARE: f32 = 0.3;
const FOUNDING_SHARE: f32 = 0.2;

#[derive(SystemParam)]
pub(super) struct Status<'w> {
    preview: Res<'w, Preview>,
    census: Res<'w, Census>,
    shown: Option<Shown<'w>>,
}

impl Status<'_> {
    pub(super) fn show(&self, ui: &mut egui::Ui, recipe: &Recipe, commands: &mut Commands) {
        let Self { preview, census, shown } = self;
        let (text, share) = match &preview.progress {
            Progress::Waiting => ("Raising the land".to_owned(), Some(0.0)),
            Progress::Shaped(stage) => (
                stage.label().to_owned(),
                Some(LAND_SHARE * (*stage as usize + 1) as f32 / Stage::ALL.len() as f32),
            ),
            Progress::Founding { towns, of } => (
                format!("Town {towns} of {of}"),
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
            Progress::Cancelled => ("Cancelled".to_owned(), None),
            Progress::Failed(_) => ("This world cannot be made".to_owned(), None),
        };
        let warning = match &preview.progress {
            Progress::Failed(cause) => Some(cause.clone()),
            Progress::Waiting => None,
            _ => shown.as_ref().and_then(|shown| shown.atlas().shortfall()),
        };
        widgets::inset(ui, |ui| {
            let offer = |ui: &mut egui::Ui| match preview.progress {
                Progress::Cancelled if ui.small_button("Start again").clicked() => {
                    commands.run_system_cached(start_again)
                }
                _ if share.is_some() && ui.small_button("Cancel").clicked() => {
                    commands.run_system_cached(cancel)
                }
                _ => {}
            };
            egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(text), offer);
            ui.add(
                egui::ProgressBar::new(share.unwrap_or(1.0)).desired_height(4.0).fill(if share.is_some() {
                    theme::BRASS
                } else {
                    theme::WALNUT
                }),
            );
            widgets::trouble(ui, warning.as_deref());
        });
    }
}
