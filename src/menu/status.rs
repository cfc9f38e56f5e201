//! The preview's progress bar and warnings.

use super::{
    WorldRequest,
    preview::{Preview, Progress, cancel, start_again},
};
use crate::{
    game::Replay,
    map::Census,
    prelude::*,
    ui::{theme, widgets},
};

/// The shares of the bar for generating the land and for founding towns. History has the rest.
const LAND_SHARE: f32 = 0.3;
const FOUNDING_SHARE: f32 = 0.2;

#[derive(SystemParam)]
pub(super) struct Status<'w> {
    preview: Res<'w, Preview>,
    census: Res<'w, Census>,

    replay: Option<Res<'w, Replay>>,
}

impl Status<'_> {
    pub(super) fn show(&self, ui: &mut egui::Ui, request: &WorldRequest, commands: &mut Commands) {
        let Self { preview, census, replay } = self;
        let (text, share) = match &preview.progress {
            Progress::Waiting => ("Raising the land".to_owned(), Some(0.0)),
            Progress::Shaped(stage) => {
                let share = LAND_SHARE * (*stage as usize + 1) as f32 / Stage::ALL.len() as f32;
                (stage.label().to_owned(), Some(share))
            }
            Progress::Founding { towns, of } => {
                let share = LAND_SHARE + FOUNDING_SHARE * *towns as f32 / *of as f32;
                (format!("Town {towns} of {of}"), Some(share))
            }
            Progress::History { turn } => {
                let done = *turn as f32 / request.history_turns() as f32;
                let share = (LAND_SHARE + FOUNDING_SHARE).lerp(1.0, done);
                (format!("History: year {}", Date(*turn).year()), Some(share))
            }
            Progress::Ready(snapshot) => {
                let people: u32 = census.headcounts.cities.iter().map(|town| town.0).sum();
                let turn = replay.as_ref().map_or(snapshot.turn(), |replay| replay.turn());
                (format!("Year {}: {} people", Date(turn).year(), number(people)), None)
            }
            Progress::Cancelled => ("Cancelled".to_owned(), None),
            Progress::Failed(_) => ("No town can stand here".to_owned(), None),
        };
        let warning = match &preview.progress {
            Progress::Failed(cause) => Some(cause.clone()),
            Progress::Waiting => None,
            _ => preview.land.as_ref().and_then(|land| {
                let homeless = land.homeless_pins().next().map(|pin| {
                    format!(
                        "{} found no ground to stand on.",
                        if pin.name.text.is_empty() { "A new town" } else { &pin.name.text }
                    )
                });
                homeless
                    .or(land.shortfall().filter(|_| land.settings.edits.base != burgage_atlas::Base::OpenSea))
            }),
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
            let colour = if share.is_some() { theme::BRASS } else { theme::WALNUT };
            ui.add(egui::ProgressBar::new(share.unwrap_or(1.0)).desired_height(4.0).fill(colour));
            widgets::warning(ui, warning.as_deref());
        });
    }
}
