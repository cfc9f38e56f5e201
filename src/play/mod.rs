//! The panels that need a character: the action card, the pack, the market, shops, talk, the local map and the log.

mod actions;
mod choices;
mod counters;
mod fares;
mod local_map;
mod log;
mod market;
mod pack;
mod surroundings;
mod talk;

pub(crate) use self::{fares::describe_fare, pack::describe_attribute};
use crate::{
    controls::{Control, Controls},
    game::Playing,
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{Canvas, Layer, widgets},
    viewpoint::{Viewpoint, reset},
};

const SIDE_WIDTH: f32 = 330.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_game_resource::<SidePanel>()
        .add_systems(OnEnter(Viewpoint::Thief), reset::<SidePanel>)
        .add_systems(OnExit(Viewpoint::Thief), reset::<SidePanel>)
        .add_systems(Update, open_by_keys.in_set(Phase::Input).run_if(in_state(Screen::Game)))
        .add_plugins((
            surroundings::plugin,
            actions::plugin,
            log::plugin,
            pack::plugin,
            market::plugin,
            counters::plugin,
            talk::plugin,
            local_map::plugin,
        ));
    for page in [SidePanel::Pack, SidePanel::Market, SidePanel::Counter, SidePanel::Talk] {
        let set = page.in_set(Layer::Sides).in_set(Playing).run_if(resource_equals(page));
        app.configure_sets(EguiPrimaryContextPass, set);
    }
}

/// The panel on the left. Each is also the set for the system that draws it.
#[derive(Resource, SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum SidePanel {
    #[default]
    Shut,
    Pack,
    Market,
    Counter,
    Talk,
    Tree,
}

impl SidePanel {
    /// Whether the keys of the action card work on the panel instead.
    fn takes_the_keys(self) -> bool {
        matches!(self, Self::Counter | Self::Talk)
    }

    pub(crate) fn toggle(&mut self, page: Self) {
        *self = if *self == page { Self::Shut } else { page };
    }
}

/// Draws the [`SidePanel`]'s box and title, and handles closing it.
#[derive(SystemParam)]
pub(crate) struct SideBox<'w> {
    canvas: ResMut<'w, Canvas>,
    page: ResMut<'w, SidePanel>,
}

impl SideBox<'_> {
    pub(crate) fn show(&mut self, title: &str, draw: impl FnOnce(&mut egui::Ui)) {
        self.canvas.panel("side", widgets::fixed_panel(egui::Panel::left("side"), SIDE_WIDTH), |ui| {
            if widgets::title_bar(ui, title, "Close") {
                *self.page = SidePanel::Shut;
            }
            draw(ui);
        });
    }
}

fn open_by_keys(controls: Res<Controls>, mut side: ResMut<SidePanel>) {
    let keys = [
        (Control::Pack, SidePanel::Pack),
        (Control::Trade, SidePanel::Market),
        (Control::Browse, SidePanel::Tree),
    ];
    for (control, page) in keys {
        if controls.just_pressed(control) {
            side.toggle(page);
        }
    }
}
