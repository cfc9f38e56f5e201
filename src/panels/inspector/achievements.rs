//! A town's great works and inventions, on its Town page.

use super::CityView;
use crate::{
    prelude::*,
    ui::{theme, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, view: &CityView) {
    let (achievements, content) = (&view.report.achievements, view.content);
    if !achievements.great_works.is_empty() {
        widgets::section(ui, "Great works");
    }
    for &(id, turn) in &achievements.great_works {
        let work = &content.great_works[id];
        ui.horizontal(|ui| {
            ui.label(&work.name);
            widgets::at_right(ui, |ui| widgets::note(ui, format!("finished in year {}", Date(turn).year())));
        });
        widgets::note(ui, &work.description);
    }
    if achievements.inventions.is_empty() {
        return;
    }
    widgets::section(ui, "Inventions (its own in gold)");
    ui.horizontal_wrapped(|ui| {
        for learnt in achievements.inventions.iter().rev() {
            let (invention, year) = (&content.inventions[learnt.invention], Date(learnt.turn).year());
            let (source, colour) = match learnt.from {
                Some(city) => (format!("Learnt from {}", view.census.name(city)), theme::PARCHMENT),
                None => ("Thought of here".to_owned(), theme::BRASS),
            };
            let name = RichText::new(capitalised(&invention.name))
                .small()
                .color(colour)
                .background_color(theme::INK);
            ui.add(egui::Label::new(name).extend())
                .on_hover_text(format!("{} {source} in year {year}.", invention.description));
        }
    });
}
