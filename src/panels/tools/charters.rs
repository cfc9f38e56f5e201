//! The list of the towns that the player rules, and of the charters on offer.

use burgage_sim::{CharterOffer, CityOrder};

use crate::{
    game::Order,
    map::{Census, Visit},
    panels::city_link,
    prelude::*,
    ui::{theme, widgets},
};

/// Returns whether a charter was taken.
pub(super) fn show(
    ui: &mut egui::Ui,
    commands: &mut Commands,
    census: &Census,
    offers: &[CharterOffer],
) -> bool {
    widgets::note(ui, "Select any town and press Rule, or take a charter for an aim and a score.");
    for town in census.iter().filter(|town| town.taken_over) {
        ui.horizontal(|ui| {
            ui.label("You rule");
            city_link(ui, commands, census, town.id);
        });
    }
    let mut is_taken = false;
    for (offer, town) in offers.iter().filter_map(|offer| Some((offer, census.of(offer.city?)?))) {
        widgets::inset(ui, |ui| {
            ui.colored_label(theme::BRASS, &offer.name);
            ui.horizontal_wrapped(|ui| {
                city_link(ui, commands, census, town.id);
                widgets::note(ui, format!("{} people", number(town.population)));
            });
            ui.small(format!("{} You have {} years.", offer.brief, offer.years));
            if ui.button("Take the charter").clicked() {
                commands
                    .write_message(Order(Action::Order(town.id, CityOrder::TakeCharter(offer.id.clone()))));
                commands.write_message(Visit::Town(town.id));
                is_taken = true;
            }
        });
    }
    is_taken
}
