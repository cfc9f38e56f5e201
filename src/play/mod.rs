//! The panels that need a character: the action card, the pack, the market and the log.

mod actions;
mod log;
mod market;
mod pack;
mod surroundings;

pub(crate) use self::pack::describe_attribute;
use crate::{
    controls::{Control, Controls},
    game::Playing,
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    ui::{Canvas, Layer, widgets},
};

const SIDE_WIDTH: f32 = 330.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_game_resource::<SidePanel>()
        .add_systems(Update, open_by_keys.in_set(Phase::Input).run_if(in_state(Screen::Game)))
        .add_plugins((surroundings::plugin, actions::plugin, log::plugin, pack::plugin, market::plugin));
    for page in [SidePanel::Pack, SidePanel::Market] {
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
    Tree,
}

impl SidePanel {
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

fn open_by_keys(controls: Res<Controls>, character: Option<Res<Character>>, mut side: ResMut<SidePanel>) {
    let keys = [
        (Control::Pack, SidePanel::Pack),
        (Control::Trade, SidePanel::Market),
        (Control::Browse, SidePanel::Tree),
    ];
    for (control, page) in keys {
        if controls.just_pressed(control) && (character.is_some() || page == SidePanel::Tree) {
            side.toggle(page);
        }
    }
}
