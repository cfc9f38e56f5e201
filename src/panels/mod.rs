//! The panels round the map. They change the game only by sending orders.

mod army;
mod book;
mod chronicle;
mod city_table;
mod director;
mod drawer;
mod dungeon;
mod escape;
mod hover;
mod inspector;
mod journal;
mod meters;
mod minimap;
mod news;
mod plots;
mod realm_table;
mod shipment;
mod thing;
mod timeline;
mod tools;
mod top_bar;
mod tree;

use bevy::ecs::component::Mutable;
use burgage_sim::{Page, Prose};

use crate::{
    game::{CurrentGame, Pace, Refresh, Speed},
    map::{Census, Selection, Visit},
    preferences::Preferences,
    prelude::*,
    screen::{Phase, Screen},
    ui::{Icons, kit},
};

pub(crate) fn plugin(app: &mut App) {
    let has_changed =
        on_message::<Refresh>.or_eager(resource_changed::<Selection>).or_eager(condition_changed(days_rush));
    let is_stale = in_state(Screen::Game).and_then(has_changed);
    app.configure_sets(Update, ReadSelection.after(Phase::Camera).run_if(is_stale));
    app.add_plugins((
        hover::plugin,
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
        (minimap::plugin, meters::plugin, tools::plugin),
        (news::plugin, director::plugin, book::plugin, army::plugin, realm_table::plugin, escape::plugin),
    ));
}

/// Systems that copy data about the selection out of the simulation. They run when either has changed.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct ReadSelection;

fn days_rush(pace: Res<Pace>) -> bool {
    pace.is_running_faster_than(Speed::Hours)
}

/// Stores the output of a system that takes `&World`, and so cannot write a resource itself.
fn store<R: Resource<Mutability = Mutable>>(In(value): In<R>, mut resource: ResMut<R>) {
    *resource = value;
}

/// A link that moves the camera to a place.
fn place_link(ui: &mut egui::Ui, commands: &mut Commands, text: impl Into<egui::WidgetText>, visit: Visit) {
    if ui.link(text).on_hover_text("Go there").clicked() {
        commands.write_message(visit);
    }
}

fn city_link(ui: &mut egui::Ui, commands: &mut Commands, census: &Census, city: CityId) {
    place_link(ui, commands, census.name(city), Visit::Town(city));
}

/// Linked sentences. A click on a name opens its page in the book.
fn linked(ui: &mut egui::Ui, commands: &mut Commands, prose: &Prose, style: impl Fn(RichText) -> RichText) {
    if let Some(page) = kit::prose(ui, prose, style) {
        commands.insert_resource(Selection::Page(page));
    }
}

/// A button that stars a page, or takes its star away.
fn star_button(ui: &mut egui::Ui, commands: &mut Commands, icons: &Icons, page: Page, is_starred: bool) {
    let hint = if is_starred { "Stop following its news" } else { "Star it, to have its news come to you" };
    if kit::icon_button(ui, icons, (if is_starred { "star" } else { "star_empty" }, ""), false, hint) {
        commands.queue(move |world: &mut World| {
            let Some(game) = world.get_resource::<CurrentGame>().map(|current| current.game.id) else {
                return;
            };
            world.resource_mut::<Preferences>().alerts.toggle_star(game, page);
        });
    }
}

/// The pages that are starred in this game.
#[derive(SystemParam)]
struct Stars<'w> {
    preferences: Res<'w, Preferences>,
    /// It is gone for the last frame of a game that is being left.
    current: If<Res<'w, CurrentGame>>,
}

impl Stars<'_> {
    fn has(&self, page: Page) -> bool {
        self.preferences.alerts.stars(self.current.game.id).any(|star| star == page)
    }
}

/// Tooltips for the city figures that several panels show.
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
