//! Opens a picture or a world file: from a list of a folder, by a typed path, or dropped on the window.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::tasks::IoTaskPool;
use burgage_atlas::WorldSettings;

use super::{WorldRequest, revisions::Revisions};
use crate::{
    dialogs::{DialogBox, add_dialog},
    library::Library,
    notice::Notice,
    preferences::UserFolders,
    prelude::*,
    screen::{Dialog, Phase, Screen},
    ui::{Icons, kit, widgets},
};

pub(super) const WORLD_EXTENSION: &str = "world";
const PICTURE_EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];

pub(super) fn plugin(app: &mut App) {
    let dropped = open_dropped.run_if(not(in_state(Screen::Game)));
    app.add_systems(
        Update,
        (dropped, finish_opening.run_if(resource_exists::<Opening>)).in_set(Phase::Input),
    )
    .add_systems(OnEnter(Dialog::OpenWorld), |mut browser: ResMut<Browser>| browser.entries = None)
    .init_resource::<Browser>();
    add_dialog(app, Dialog::OpenWorld, browse);
}

#[derive(Resource)]
struct Opening(Task<Result<WorldSettings, String>>);

#[derive(Resource, Default)]
struct Browser {
    /// A folder or a file, as it is typed.
    path: String,
    /// Each path in the folder, after whether it is a file. `None` until it has been read.
    entries: Option<Vec<(bool, PathBuf)>>,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

fn open(In(path): In<PathBuf>, mut commands: Commands, request: Res<WorldRequest>, library: Res<Library>) {
    let (settings, content) = (request.settings.clone(), library.content.clone());
    commands
        .insert_resource(Opening(IoTaskPool::get().spawn(async move { read(&path, &settings, &content) })));
    commands.write_message(RequestRedraw);
}

fn read(path: &Path, settings: &WorldSettings, content: &Arc<Content>) -> Result<WorldSettings, String> {
    let fault = |cause: &dyn std::fmt::Display| format!("{}: {cause}.", path.display());
    let settings = match has_extension(path, &[WORLD_EXTENSION]) {
        true => burgage_save::read_world_file(path).map_err(|cause| format!("{cause}."))?.as_meant(content),
        false => burgage_worldgen::with_picture(settings, path).map_err(|cause| fault(&cause))?,
    };
    settings.check(content).map_err(|cause| fault(&cause))?;
    Ok(settings)
}

fn open_dropped(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.run_system_cached_with(open, path_buf.clone());
            commands.set_state_if_neq(Screen::NewGame);
        }
    }
}

fn finish_opening(
    mut commands: Commands,
    mut opening: ResMut<Opening>,
    mut request: ResMut<WorldRequest>,
    mut revisions: ResMut<Revisions>,
) {
    commands.write_message(RequestRedraw);
    let Some(outcome) = check_ready(&mut opening.0) else { return };
    commands.remove_resource::<Opening>();
    match outcome {
        Ok(settings) => {
            *request = WorldRequest { settings, turns: None };
            revisions.adopt(&request);
        }
        Err(fault) => _ = commands.write_message(Notice::Error(fault)),
    }
}

fn browse(
    mut commands: Commands,
    mut frame: DialogBox,
    icons: Res<Icons>,
    folders: Res<UserFolders>,
    mut browser: ResMut<Browser>,
) {
    if browser.path.is_empty() && browser.entries.is_none() {
        browser.path = std::env::home_dir().unwrap_or(folders.exports.clone()).display().to_string();
    }
    let Browser { path, entries } = &mut *browser;
    frame.show("Open a picture or a world", 520.0, Some(420.0), |ui| {
        widgets::note(ui, "A PNG or JPEG picture becomes the land, lighter being higher. You can also drop a file on the window.");
        let field = ui.add(egui::TextEdit::singleline(path).desired_width(f32::INFINITY).hint_text("A folder or a file"));
        // A file manager puts quotes round a path that it copies.
        let typed = PathBuf::from(path.trim().trim_matches(['"', '\'']));
        let mut chosen = (field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))).then(|| typed.clone());
        ui.horizontal(|ui| {
            let places = [("Up", typed.parent().map(Path::to_owned)), ("Home", std::env::home_dir()), ("Exports", Some(folders.exports.clone()))];
            for (name, place) in places {
                if ui.add_enabled(place.as_ref().is_some_and(|it| it.is_dir()), egui::Button::new(name)).clicked() { chosen = place; }
            }
        });
        if field.changed() { *entries = None; }
        let entries = entries.get_or_insert_with(|| list(&typed));
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 24.0, entries.len(), |ui, rows| {
            for (is_file, entry) in &entries[rows] {
                let icon = if !is_file { "layers" } else if has_extension(entry, &[WORLD_EXTENSION]) { "world" } else { "picture" };
                let name = entry.file_name().unwrap_or_default().to_string_lossy();
                if kit::tool_button(ui, icons.image(icon), &name, ui.available_width(), false).clicked() { chosen = Some(entry.clone()); }
            }
        });
        let chosen = chosen?;
        if chosen.is_dir() {
            (*path, *entries) = (chosen.display().to_string(), list(&chosen));
            return None;
        }
        commands.run_system_cached_with(open, chosen);
        Some(Dialog::None)
    });
}

/// The folders first, and then the files that could be opened.
fn list(folder: &Path) -> Vec<(bool, PathBuf)> {
    let paths = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_known =
        |path: &Path| has_extension(path, &PICTURE_EXTENSIONS) || has_extension(path, &[WORLD_EXTENSION]);
    let mut entries: Vec<_> = paths
        .map(|entry| entry.path())
        .map(|path| (!path.is_dir(), path))
        .filter(|(is_file, path)| !is_file || is_known(path))
        .collect();
    entries.sort();
    entries
}
