//! The Steward page: who runs the city, the tax, and the scores of possible buildings.

use burgage_sim::WORTHWHILE;

use super::{CityView, scrolling};
use crate::{
    prelude::*,
    ui::{theme, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    if let Some(rule) = view.rule {
        return super::rule::show(ui, view, rule);
    }
    let steward = &view.report.steward;
    let temperament = &view.content.temperaments[steward.temperament];
    scrolling(ui, |ui| {
        widgets::inset(ui, |ui| {
            ui.colored_label(theme::BRASS, format!("{}, {}", steward.name, temperament.name.to_lowercase()));
            ui.small(&temperament.description);
        });
        ui.label(format!("The tax is {}%.", view.report.coin.tax)).on_hover_text(TAX);
        widgets::note(ui, &steward.tax_reason);
        widgets::note(ui, &steward.trade_reason);

        widgets::section(ui, "What to build next");
        let scoring =
            format!("Need and profit, weighed by temperament. Nothing under {WORTHWHILE} is begun.");
        for alternative in &steward.alternatives {
            ui.horizontal(|ui| {
                let colour = if alternative.score < WORTHWHILE { theme::FADED } else { theme::PARCHMENT };
                widgets::at_right(ui, |ui| {
                    ui.allocate_ui(egui::vec2(90.0, 18.0), |ui| {
                        widgets::gauge(
                            ui,
                            alternative.score / 100.0,
                            &format!("Score {:.0}", alternative.score),
                        )
                        .on_hover_text(&scoring);
                    });
                    let name = egui::Label::new(RichText::new(&alternative.name).color(colour)).truncate();
                    ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(name));
                });
            });
            widgets::note(ui, &alternative.reason);
        }
    });
}

pub(super) const TAX: &str = "A higher tax pays for more works, and drives people away.";
