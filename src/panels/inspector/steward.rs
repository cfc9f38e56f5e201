//! The Steward page: who runs the city, the tax, and the scores of possible buildings.

use burgage_sim::{MAX_TAX, WORTHWHILE};

use super::{CityView, scrolling};
use crate::{
    notice::Notice,
    prelude::*,
    ui::{theme, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    let steward = &view.report.steward;
    let temperament = &view.content.temperaments[steward.temperament];
    scrolling(ui, |ui| {
        widgets::inset(ui, |ui| {
            ui.colored_label(theme::BRASS, format!("{}, {}", steward.name, temperament.name.to_lowercase()));
            let advice = "You are in charge. Order buildings on the Works page.";
            ui.small(if view.is_taken_over() { advice } else { &temperament.description });
        });
        if view.is_taken_over() {
            edit_policy(ui, view);
        } else {
            ui.label(format!("The tax is {}%.", view.report.coin.tax)).on_hover_text(TAX);
            widgets::note(ui, &steward.tax_reason);
        }
        widgets::note(ui, &steward.trade_reason);

        let title = if view.is_taken_over() { "The steward would build" } else { "What to build next" };
        widgets::section(ui, title);
        let scoring =
            format!("Need and profit, weighed by temperament. Nothing under {WORTHWHILE} is begun.");
        for alternative in &steward.alternatives {
            ui.horizontal(|ui| {
                let colour = if alternative.score < WORTHWHILE { theme::FADED } else { theme::PARCHMENT };
                widgets::at_right(ui, |ui| {
                    ui.allocate_ui(egui::vec2(90.0, 18.0), |ui| {
                        widgets::gauge(ui, alternative.score / 100.0, &format!("{:.0}", alternative.score))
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

const TAX: &str = "A higher tax pays for more works, and drives people away.";

fn edit_policy(ui: &mut egui::Ui, view: &mut CityView) {
    let (mut tax, mut favoured) = (view.report.coin.tax, view.report.steward.favoured);
    let goods = &view.content.goods;
    egui::Grid::new("policy").show(ui, |ui| {
        ui.label("Tax");
        let mut percent = tax.into();
        if let Some(refusal) = widgets::edit_number(ui, &mut percent, 0..=MAX_TAX.into(), "%", TAX) {
            view.commands.write_message(Notice::Info(format!("The tax {refusal}")));
        }
        tax = percent.try_into().unwrap_or(tax);
        ui.end_row();
        ui.label("Speciality");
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
    if tax != view.report.coin.tax {
        view.order(Action::SetTax(view.city, tax));
    }
    if favoured != view.report.steward.favoured {
        view.order(Action::Favour(view.city, favoured));
    }
}
