//! The list of saves, to load from, save over or delete.

use std::{path::PathBuf, time::SystemTime};

use bevy::prelude::*;
use bevy_egui::egui;
use burgage_save::Header;
use burgage_sim::Clock;

use super::{Dialog, Frame, add_dialog, confirm};
use crate::{
    game::{LoadGame, SaveGame},
    library::Library,
    map::Shown,
    preferences::UserFolders,
    ui::{Canvas, Column, ListBox, Notice, Value, widgets},
};

const SIZE: (f32, Option<f32>) = (680.0, Some(460.0));
const PICTURE: f32 = 56.0;
const LONGEST_NAME: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shelf>()
        .add_systems(OnEnter(Dialog::Load), read_shelf)
        .add_systems(OnEnter(Dialog::Save), (read_shelf, suggest_name).chain());
    add_dialog(app, Dialog::Load, (show_load, ask).chain());
    add_dialog(app, Dialog::Save, (show_save, ask).chain());
}

#[derive(Resource, Default)]
struct Shelf {
    saves: Vec<Saved>,
    selected: Option<usize>,
    name: String,
    question: Option<Question>,
}

struct Saved {
    path: PathBuf,
    name: String,
    header: Option<Header>,
    picture: Option<egui::TextureHandle>,
    /// Why it cannot be loaded.
    fault: Option<String>,
}

enum Question {
    Overwrite(SaveGame),
    Delete(usize),
}

fn read_shelf(
    folders: Res<UserFolders>,
    library: Res<Library>,
    canvas: Res<Canvas>,
    mut shelf: ResMut<Shelf>,
) {
    let saves = burgage_save::list(&folders.saves).into_iter().map(|(path, header)| {
        let fault = match &header {
            Ok(header) => Some(header.missing_mods(&library.content))
                .filter(|missing| !missing.is_empty())
                .map(burgage_save::Cause::MissingMods)
                .map(|cause| format!("It {cause}.")),
            Err(error) => Some(format!("It {}.", error.cause)),
        };
        let header = header.ok();
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = header.as_ref().map_or_else(stem, |header| header.name.clone());
        let picture = header.as_ref().and_then(|header| image::load_from_memory(&header.preview_png).ok());
        let picture = picture.map(|picture| {
            canvas.texture(&picture.thumbnail(128, 128).into_rgba8(), egui::TextureOptions::LINEAR)
        });
        Saved { path, name, header, picture, fault }
    });
    *shelf = Shelf { saves: saves.collect(), ..default() };
}

fn suggest_name(shown: Shown, clock: Res<Clock>, mut shelf: ResMut<Shelf>) {
    let seed: String = shown.atlas().settings.seed.chars().take(LONGEST_NAME / 2).collect();
    shelf.name = format!("{}, year {}", widgets::sentence(&seed), clock.date().year());
}

fn show_load(mut commands: Commands, mut frame: Frame, mut shelf: ResMut<Shelf>) {
    frame.show("Load", SIZE.0, SIZE.1, |ui| {
        if shelf.saves.is_empty() {
            ui.weak("There are no saves yet.");
            return None;
        }
        let newest_sound = shelf.saves.iter().position(|save| save.fault.is_none());
        let selected = *shelf.selected.get_or_insert(newest_sound.unwrap_or(0));
        let mut loads = false;
        footer(ui, |ui| {
            loads =
                ui.add_enabled(shelf.saves[selected].fault.is_none(), widgets::main_button("Load")).clicked();
            if ui.button("Delete").clicked() {
                shelf.question = Some(Question::Delete(selected));
            }
        });
        if let Some(row) = list(ui, &shelf) {
            let is_firm = |input: &egui::InputState| {
                input.key_pressed(egui::Key::Enter)
                    || input.pointer.button_double_clicked(egui::PointerButton::Primary)
            };
            (shelf.selected, loads) = (Some(row), row == selected && ui.input(is_firm));
        }
        loads.then(|| {
            commands.write_message(LoadGame(shelf.saves[selected].path.clone()));
            Dialog::None
        })
    });
}

fn show_save(mut commands: Commands, mut frame: Frame, folders: Res<UserFolders>, mut shelf: ResMut<Shelf>) {
    frame.show("Save", SIZE.0, SIZE.1, |ui| {
        let mut saves = false;
        footer(ui, |ui| {
            saves = ui.add(widgets::main_button("Save")).clicked();
            let id = ui.id().with("name");
            if shelf.question.is_none() && ui.memory(|memory| memory.focused().is_none()) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            let field = egui::TextEdit::singleline(&mut shelf.name)
                .id(id)
                .char_limit(LONGEST_NAME)
                .hint_text("A name");
            let field = widgets::select_all_on_focus(ui, field.desired_width(f32::INFINITY));
            saves |= field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        });
        if let Some(row) = list(ui, &shelf) {
            (shelf.selected, shelf.name) = (Some(row), shelf.saves[row].name.clone());
        }
        let name = Some(shelf.name.trim().to_owned()).filter(|name| saves && !name.is_empty())?;
        let save = SaveGame { path: folders.save_path(&name), name };
        if save.path.exists() {
            shelf.question = Some(Question::Overwrite(save));
            return None;
        }
        commands.write_message(save);
        Some(Dialog::None)
    });
}

fn ask(mut commands: Commands, mut frame: Frame, mut shelf: ResMut<Shelf>) {
    let (question, yes) = match &shelf.question {
        None => return,
        Some(Question::Overwrite(save)) => {
            (format!("“{}” is already a save. Replace it?", save.name), "Replace")
        }
        Some(Question::Delete(row)) => (format!("Delete “{}” for good?", shelf.saves[*row].name), "Delete"),
    };
    let Some(agrees) = confirm(frame.canvas.ctx(), &question, Some(yes)) else { return };
    match shelf.question.take().filter(|_| agrees) {
        Some(Question::Overwrite(save)) => {
            commands.write_message(save);
            frame.next.set(Dialog::None);
        }
        Some(Question::Delete(row)) => {
            if let Err(error) = burgage_save::delete(&shelf.saves[row].path) {
                commands.write_message(Notice::Trouble(format!("{error}.")));
            }
            commands.run_system_cached(read_shelf);
        }
        None => {}
    }
}

fn footer(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui)) {
    let frame = egui::Frame::NONE.inner_margin(egui::Margin { top: 8, ..default() });
    egui::Panel::bottom("footer").frame(frame).show(ui, |ui| ui.horizontal(|ui| widgets::at_right(ui, draw)));
}

fn list(ui: &mut egui::Ui, shelf: &Shelf) -> Option<usize> {
    let world = Column::new("World", |save: &Saved| Value::text(&save.name))
        .tooltip(|save| {
            format!("{}\n{}", save.path.display(), save.fault.as_deref().unwrap_or_default())
                .trim()
                .to_owned()
        })
        .drawn(|ui, save| {
            let (_, frame) = ui.allocate_space(egui::Vec2::splat(PICTURE));
            widgets::picture(ui, frame, save.picture.as_ref());
            ui.vertical(|ui| {
                ui.add_space(if save.fault.is_some() { 2.0 } else { PICTURE / 2.0 - 16.0 });
                ui.add(widgets::one_line(egui::RichText::new(&save.name).size(15.0)));
                match &save.fault {
                    Some(fault) => widgets::trouble(ui, Some(fault)),
                    None => {
                        let file = save.path.file_name().unwrap_or_default().to_string_lossy();
                        ui.add(widgets::one_line(egui::RichText::new(file).small().weak()));
                    }
                }
            });
        });
    let told = |title, tell: fn(&Header) -> String| {
        Column::new(title, move |save: &Saved| {
            Value::Text(save.header.as_ref().map(tell).unwrap_or_default())
        })
    };
    let saved = Column::new("Saved", |save: &Saved| match &save.header {
        Some(header) => Value::Number(
            header.saved_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64(),
            header.age(SystemTime::now()),
        ),
        None => Value::Number(0.0, String::new()),
    });
    ListBox::new("saves", &shelf.saves)
        .column(world)
        .column(told("Date", |header| header.date.clone()).width(130.0))
        .column(
            told("Character", |header| header.character.clone().unwrap_or("Watching".to_owned()))
                .width(100.0),
        )
        .sorted_by(saved.width(100.0))
        .row_height(PICTURE + 4.0)
        .selected(shelf.selected)
        .show(ui)
}
