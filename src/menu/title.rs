//! The title screen.

use std::path::PathBuf;

use super::logo;
use crate::{
    game::{LoadGame, Quit},
    preferences::UserFolders,
    prelude::*,
    screen::{Dialog, Screen},
    ui::{AddUi, Canvas, Layer, theme, widgets},
};

const BUTTON: [f32; 2] = [220.0, 36.0];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LatestSave>()
        .add_systems(OnEnter(Screen::Title), find_latest_save)
        .add_systems(OnExit(Dialog::Load), find_latest_save)
        .add_ui(Layer::Bars, show_title.run_if(in_state(Screen::Title)));
}

/// The save that Continue opens, and its tooltip.
#[derive(Resource, Default)]
struct LatestSave(Option<(PathBuf, String)>);

fn find_latest_save(folders: Res<UserFolders>, mut latest: ResMut<LatestSave>) {
    latest.0 = burgage_save::list(&folders.saves).into_iter().find_map(|(path, header)| {
        header.ok().map(|header| (path, format!("{}: {}", header.name, header.date)))
    });
}

fn show_title(mut commands: Commands, mut canvas: ResMut<Canvas>, latest: Res<LatestSave>) {
    let frame = egui::Frame::new().fill(theme::OAK).inner_margin(24);
    canvas.panel("title", egui::Panel::left("title").resizable(false).exact_size(380.0).frame(frame), |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(((ui.available_height() - 500.0) / 2.0).max(0.0));
            logo::show(ui, 5.0);
            ui.weak("A world of towns that grow by trade");
            ui.add_space(24.0);
            ui.spacing_mut().item_spacing.y = 9.0;
            let plain = |ui: &mut egui::Ui, text| {
                ui.add_sized(BUTTON, egui::Button::new(RichText::new(text).size(16.0)))
            };

            if ui.add_sized(BUTTON, widgets::main_button("New game")).clicked() {
                commands.set_state(Screen::NewGame);
            }
            if let Some((path, about)) = &latest.0
                && plain(ui, "Continue").on_hover_text(about).clicked()
            {
                commands.write_message(LoadGame::File(path.clone()));
            }
            for (text, opens) in
                [("Load", Dialog::Load), ("Mods", Dialog::Mods), ("Settings", Dialog::Settings)]
            {
                if plain(ui, text).clicked() {
                    commands.set_state(opens);
                }
            }
            if plain(ui, "Quit").clicked() {
                commands.write_message(Quit::ToDesktop);
            }
        });
    });
}
