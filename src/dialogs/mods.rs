//! Lists the installed mods, and switches them on and off.

use burgage_content::ModInfo;

use super::{DialogBox, add_dialog};
use crate::{
    library::Library,
    preferences::{Preferences, UserFolders},
    prelude::*,
    screen::Dialog,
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
    mut frame: DialogBox,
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
            if widgets::button(ui, "Read again", "Finds new mods, and loads those that have changed.") {
                commands.run_system_cached(find_mods);
                commands.run_system_cached_with(switch, None);
            }
        });
        let clashes = library.content.clashes().iter().map(|clash| format!("{clash}."));
        let problems: Vec<_> = installed.problems.iter().cloned().chain(clashes).collect();
        if !problems.is_empty() {
            // Below the list, so that its rows do not move when a problem appears.
            let panel = widgets::footer("troubles").exact_size(110.0);
            panel.show(ui, |ui| widgets::inset(ui, |ui| show_problems(ui, &problems)));
        }
        if installed.mods.is_empty() {
            ui.weak("There are none yet. This command writes the game's own content, to start one from:");
            ui.monospace("burgage content --out FOLDER");
            return None;
        }
        let is_on = |found: &ModInfo| preferences.mods.contains(&found.name);
        let label = |found: &ModInfo| if is_on(found) { "On" } else { "Off" };
        let state = Column::new("State", |found: &ModInfo| Value::text(label(found))).drawn(|ui, found| {
            widgets::swatch(ui, if is_on(found) { theme::BRASS } else { theme::INK }, label(found));
        });
        let about = |found: &ModInfo| found.fault.as_deref().map_or(found.description.clone(), capitalised);
        let colour = |found: &ModInfo| if found.fault.is_some() { theme::EMBER } else { theme::PARCHMENT };
        let name = Column::new("Mod", |found: &ModInfo| Value::text(&found.name));
        let picked = ListBox::new("mods", &installed.mods)
            .column(state.width(48.0).explained("Click to switch it on or off."))
            .sorted_by(name.tooltip(|found| found.path.display().to_string()).width(150.0))
            .column(
                Column::new("What it does", |found| Value::Text(about(found)))
                    .tooltip(about)
                    .coloured(colour),
            )
            .without_stepping()
            .show(ui);
        if let Some(row) = picked {
            commands.run_system_cached_with(switch, Some(installed.mods[row].name.clone()));
        }
        None
    });
}

fn show_problems(ui: &mut egui::Ui, problems: &[String]) {
    egui::ScrollArea::vertical()
        .show(ui, |ui| problems.iter().for_each(|text| widgets::warning(ui, Some(text))));
}

/// Reloads the mods, with the named one toggled. Changes nothing if any of them fails to load.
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
