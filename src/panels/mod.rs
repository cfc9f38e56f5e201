//! The panels round the map during a game. They read copies, and change the game only by orders.

mod chronicle;
mod city_table;
mod drawer;
mod dungeon;
mod inspector;
mod journal;
mod meters;
mod minimap;
mod news;
mod plots;
mod shipment;
mod thing;
mod timeline;
mod top_bar;
mod tree;

use bevy::prelude::*;
use bevy_egui::egui;
use burgage_atlas::CityId;

pub(crate) use self::thing::is_lurking;
use crate::map::{Census, Visit};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        top_bar::plugin,
        drawer::plugin,
        city_table::plugin,
        chronicle::plugin,
        journal::plugin,
        plots::plugin,
        inspector::plugin,
        shipment::plugin,
        dungeon::plugin,
        thing::plugin,
        tree::plugin,
        timeline::plugin,
        (minimap::plugin, meters::plugin),
        news::plugin,
    ));
}

/// A city's name, which leads to the city.
fn city_link(ui: &mut egui::Ui, commands: &mut Commands, census: &Census, city: CityId) {
    if ui.link(census.name(city)).on_hover_text("Go there").clicked() {
        commands.write_message(Visit::Town(city));
    }
}

/// What moves each of a city's chief figures, wherever it is shown.
mod explanation {
    pub(super) const PEOPLE: &str =
        "People are born and move in while there is food, work and room. Hunger, cold and plague take them.";
    pub(super) const GROWTH: &str = "People gained or lost in a year, at the recent pace.";
    pub(super) const BUILDINGS: &str = "Finished and in use. Building needs coin, materials and spare hands.";
    pub(super) const COIN: &str =
        "The treasury and the townsfolk's purses. Exports bring coin in, and imports and upkeep take it out.";
    pub(super) const PROSPERITY: &str = "Rises while people get what they want. As it rises, they want more.";
    pub(super) const TRADE: &str =
        "Coin's worth of goods in and out in a day. Merchants come when a price gap pays for the journey.";
}
