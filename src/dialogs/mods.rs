//! Lists the installed mods, and switches them on and off.

use bevy::prelude::*;
use bevy_egui::egui;
use burgage_content::ModInfo;

use super::{Dialog, Frame, add_dialog};
use crate::{
    library::Library,
    preferences::{Preferences, UserFolders},
    ui::{Column, ListBox, Value, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Installed>().add_systems(OnEnter(Dialog::Mods), find_mods);
    add_dialog(app, Dialog::Mods, show_mods);
}

#[derive(Resource, Default)]
struct Installed {
    mods: Vec<ModInfo>,
    /// Why the last change was refused.
    problems: Option<String>,
}

fn find_mods(folders: Res<UserFolders>, mut installed: ResMut<Installed>) {
    *installed = Installed { mods: burgage_content::find_mods(&folders.mods), problems: None };
}

fn show_mods(
    mut commands: Commands,
    mut frame: Frame,
    folders: Res<UserFolders>,
    preferences: Res<Preferences>,
    library: Res<Library>,
    installed: Res<Installed>,
) {
    frame.show("Mods", 640.0, Some(420.0), |ui| {
        ui.label(format!("A mod is a folder or a zip in {}", folders.mods.display()));
        ui.horizontal(|ui| {
            if ui.button("Copy that path").clicked() {
                ui.copy_text(folders.mods.display().to_string());
            }
            if ui.button("Read again").on_hover_text("Finds new mods, and loads those that have changed.").clicked() {
                commands.run_system_cached(find_mods);
                commands.run_system_cached_with(switch, None);
            }
        });
        let clashes = library.content.clashes().iter().map(|clash| format!("{clash}."));
        let troubles: Vec<_> = installed.problems.iter().cloned().chain(clashes).collect();
        if !troubles.is_empty() {
            // Under the list, so that its rows stay under the pointer.
            let panel = egui::Panel::bottom("troubles").frame(egui::Frame::NONE).show_separator_line(false);
            panel.exact_size(110.0).show(ui, |ui| widgets::inset(ui, |ui| show_troubles(ui, &troubles)));
        }
        if installed.mods.is_empty() {
            ui.weak("There are none yet. The command “burgage content --out FOLDER” writes the game's own content, to start one from.");
            return None;
        }
        let is_on = |found: &ModInfo| preferences.mods.contains(&found.name);
        let state = Column::new("State", |found| Value::text(if is_on(found) { "On" } else { "Off" }))
            .drawn(|ui, found| widgets::lamp(ui, is_on(found)));
        let about = |found: &ModInfo| found.fault.as_deref().map_or(found.description.clone(), widgets::sentence);
        let colour = |found: &ModInfo| if found.fault.is_some() { theme::EMBER } else { theme::PARCHMENT };
        let name = Column::new("Mod", |found: &ModInfo| Value::text(&found.name));
        let picked = ListBox::new("mods", &installed.mods)
            .column(state.width(48.0).explained("Click to switch it on or off."))
            .sorted_by(name.tooltip(|found| found.path.display().to_string()).width(150.0))
            .column(Column::new("What it does", |found| Value::Text(about(found))).tooltip(about).coloured(colour))
            .without_stepping()
            .show(ui);
        if let Some(row) = picked {
            commands.run_system_cached_with(switch, Some(installed.mods[row].name.clone()));
        }
        None
    });
}

fn show_troubles(ui: &mut egui::Ui, troubles: &[String]) {
    egui::ScrollArea::vertical()
        .show(ui, |ui| troubles.iter().for_each(|text| widgets::trouble(ui, Some(text))));
}

/// Loads the mods again, with one of them switched. A set with any fault changes nothing.
fn switch(
    In(name): In<Option<String>>,
    folders: Res<UserFolders>,
    mut preferences: ResMut<Preferences>,
    mut library: ResMut<Library>,
    mut installed: ResMut<Installed>,
) {
    let mut wanted = preferences.clone();
    if let Some(name) = name
        && !wanted.mods.remove(&name)
    {
        wanted.mods.insert(name);
    }
    match Library::load(&library.fixed_mods, &folders, &wanted) {
        Ok(loaded) => (*library, *preferences, installed.problems) = (loaded, wanted, None),
        Err(problems) => installed.problems = Some(format!("Nothing was changed.\n{problems}")),
    }
}
