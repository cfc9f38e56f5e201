//! Who runs a city, what they would build next and why, and the tax.

use bevy_egui::egui;
use burgage_sim::{Action, MAX_TAX, WORTHWHILE};

use super::{Subject, scrolling};
use crate::ui::{Notice, theme, widgets};

pub(super) fn show(ui: &mut egui::Ui, subject: &mut Subject) {
    let steward = &subject.report.steward;
    let temperament = &subject.content.temperaments[steward.temperament];
    scrolling(ui, |ui| {
        widgets::inset(ui, |ui| {
            ui.colored_label(theme::BRASS, format!("{}, {}", steward.name, temperament.name.to_lowercase()));
            ui.small(if subject.is_taken_over() {
                "You are in charge. Order buildings on the Works page."
            } else {
                &temperament.description
            });
        });
        if subject.is_taken_over() {
            edit_policy(ui, subject);
        } else {
            ui.label(format!("The tax is {}%.", subject.report.coin.tax)).on_hover_text(TAX);
            widgets::note(ui, &steward.tax_reason);
        }
        widgets::note(ui, &steward.trade_reason);

        widgets::section(
            ui,
            if subject.is_taken_over() { "The steward would build" } else { "What to build next" },
        );
        let scoring =
            format!("Need and profit, weighed by temperament. Nothing under {WORTHWHILE} is begun.");
        for alternative in &steward.alternatives {
            ui.horizontal(|ui| {
                ui.colored_label(
                    if alternative.score < WORTHWHILE { theme::FADED } else { theme::PARCHMENT },
                    &alternative.name,
                );
                widgets::at_right(ui, |ui| {
                    ui.allocate_ui(egui::vec2(130.0, 18.0), |ui| {
                        widgets::gauge(ui, alternative.score / 100.0, &format!("{:.0}", alternative.score))
                            .on_hover_text(&scoring);
                    });
                });
            });
            widgets::note(ui, &alternative.reason);
        }
    });
}

const TAX: &str = "A higher tax pays for more works, and drives people away.";

fn edit_policy(ui: &mut egui::Ui, subject: &mut Subject) {
    let (mut tax, mut favoured) = (subject.report.coin.tax, subject.report.steward.favoured);
    let goods = &subject.content.goods;
    egui::Grid::new("policy").show(ui, |ui| {
        ui.label("Tax");
        let mut percent = tax.into();
        if let Some(refusal) = widgets::edit_number(ui, &mut percent, 0..=MAX_TAX.into(), "%", TAX) {
            subject.commands.write_message(Notice::News(format!("The tax {refusal}")));
        }
        tax = percent.try_into().unwrap_or(tax);
        ui.end_row();
        ui.label("Favour");
        let menu = egui::ComboBox::from_id_salt("favour")
            .selected_text(favoured.map_or("Nothing", |good| &goods[good].name));
        let menu = menu.width(150.0).show_ui(ui, |ui| {
            ui.selectable_value(&mut favoured, None, "Nothing");
            for (id, good) in goods.iter() {
                ui.selectable_value(&mut favoured, Some(id), &good.name);
            }
        });
        menu.response
            .on_hover_text("Its makers get the pick of the workers, and merchants carry it for no margin.");
    });
    if tax != subject.report.coin.tax {
        subject.order(Action::SetTax(subject.city, tax));
    }
    if favoured != subject.report.steward.favoured {
        subject.order(Action::Favour(subject.city, favoured));
    }
}
