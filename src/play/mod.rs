//! What only a player with a character needs: the things to do, the pack, the market and the log.

mod hands;
mod log;
mod market;
mod pack;
mod situation;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_sim::Character;

pub(crate) use self::pack::explain;
use crate::{
    controls::{Control, Controls},
    screen::{Phase, Screen},
    ui::{Canvas, Layer, widgets},
};

const SIDE_WIDTH: f32 = 330.0;

pub(crate) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Game).and_then(resource_exists::<Character>);
    app.init_resource::<Side>()
        .configure_sets(Update, Playing.run_if(is_playing()))
        .configure_sets(EguiPrimaryContextPass, Playing.run_if(is_playing()))
        .add_systems(OnExit(Screen::Game), |mut side: ResMut<Side>| *side = Side::Shut)
        .add_systems(Update, open_by_keys.in_set(Phase::Input).run_if(in_state(Screen::Game)))
        .add_plugins((situation::plugin, hands::plugin, log::plugin, pack::plugin, market::plugin));
    for page in [Side::Pack, Side::Market] {
        app.configure_sets(
            EguiPrimaryContextPass,
            page.in_set(Layer::Sides).in_set(Playing).run_if(resource_equals(page)),
        );
    }
}

/// Systems that need a character.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Playing;

/// The panel on the left. Each is also the set for the system that draws it.
#[derive(Resource, SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    #[default]
    Shut,
    Pack,
    Market,
    Tree,
}

impl Side {
    pub(crate) fn toggle(&mut self, page: Self) {
        *self = if *self == page { Self::Shut } else { page };
    }

    pub(crate) fn show(&mut self, canvas: &mut Canvas, title: &str, draw: impl FnOnce(&mut egui::Ui)) {
        canvas.dock("side", |ui| {
            let panel = egui::Panel::left("side").resizable(false).exact_size(SIDE_WIDTH);
            panel.frame(widgets::side_frame()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    widgets::heading(ui, title);
                    if widgets::at_right(ui, |ui| ui.button("Close")).clicked() {
                        *self = Self::Shut;
                    }
                });
                draw(ui);
            });
        });
    }
}

fn open_by_keys(controls: Res<Controls>, character: Option<Res<Character>>, mut side: ResMut<Side>) {
    let keys = [(Control::Pack, Side::Pack), (Control::Trade, Side::Market), (Control::Browse, Side::Tree)];
    keys.into_iter()
        .filter(|&(control, page)| {
            controls.just_pressed(control) && (character.is_some() || page == Side::Tree)
        })
        .for_each(|(_, page)| side.toggle(page));
}
