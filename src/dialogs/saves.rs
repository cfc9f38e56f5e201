//! The Load and Save dialogs, which list saves grouped by game.

use std::{collections::HashMap, path::PathBuf, time::SystemTime};

use burgage_save::{GameId, Header, Slot};

use super::{DialogBox, add_dialog, confirm};
use crate::{
    game::{CurrentGame, LoadGame, SaveGame},
    library::Library,
    map::Shown,
    notice::Notice,
    preferences::UserFolders,
    prelude::*,
    screen::Dialog,
    ui::{Canvas, Column, Group, ListBox, Value, theme, widgets},
};

const SIZE: (f32, Option<f32>) = (860.0, Some(520.0));
const PICTURE: f32 = 36.0;
const LONGEST_NAME: usize = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SaveList>()
        .add_systems(OnEnter(Dialog::Load), list_saves)
        .add_systems(OnEnter(Dialog::Save), (list_saves, prepare_to_save).chain());
    add_dialog(app, Dialog::Load, (show_load, ask).chain());
    add_dialog(app, Dialog::Save, (show_save, ask).chain());
}

#[derive(Resource, Default)]
struct SaveList {
    saves: Vec<Saved>,
    selected: Option<usize>,
    name: String,
    question: Option<Question>,
}

struct Saved {
    path: PathBuf,
    name: String,
    group: Group,
    header: Option<Header>,
    picture: Option<egui::TextureHandle>,
    /// Why it cannot be loaded.
    fault: Option<String>,
}

enum Question {
    /// The name, and the header of the save that already has it.
    Overwrite(String, Box<Header>),
    Delete(usize),
}

fn list_saves(
    folders: Res<UserFolders>,
    library: Res<Library>,
    canvas: Res<Canvas>,
    current: Option<Res<CurrentGame>>,
    mut listing: ResMut<SaveList>,
) {
    let listed = burgage_save::list(&folders.saves);
    let headers = listed.iter().filter_map(|(_, header)| header.as_ref().ok());
    let headings = game_headings(headers, current.map(|it| it.game.id));
    let saves = listed.into_iter().map(|(path, header)| {
        let fault = match &header {
            Ok(header) => header.require_mods(&library.content).err().map(|cause| format!("It {cause}.")),
            Err(error) => Some(format!("It {}.", error.cause)),
        };
        let header = header.ok();
        let (key, heading) = match header.as_ref().map(|header| headings.get(&header.game_id())) {
            Some(Some((place, heading))) => (place + 2, heading.as_str()),
            Some(None) => (1, "From an earlier version"),
            None => (0, "Files that cannot be opened"),
        };
        let name = match &header {
            // The group's heading already shows the seed.
            Some(_) if key > 1 && Slot::of(&path) == Some(Slot::Autosave) => "Autosave".to_owned(),
            Some(header) => header.name.clone(),
            None => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        };
        let picture = header.as_ref().and_then(|header| image::load_from_memory(&header.preview_png).ok());
        let picture = picture.map(|picture| {
            canvas.texture(&picture.thumbnail(128, 128).into_rgba8(), egui::TextureOptions::LINEAR)
        });
        Saved { path, name, group: Group { key, heading: heading.to_owned() }, header, picture, fault }
    });
    *listing = SaveList { saves: saves.collect(), ..default() };
}

/// An index and a heading for each game whose settings are known. `headers` must be newest first.
fn game_headings<'a>(
    headers: impl Iterator<Item = &'a Header>,
    current: Option<GameId>,
) -> HashMap<GameId, (usize, String)> {
    let mut headings = HashMap::new();
    for (header, settings) in headers.filter_map(|header| Some((header, header.settings()?))) {
        let (game, place) = (header.game_id(), headings.len());
        let who = header.character.as_ref().map_or(String::new(), |name| format!("{name} in "));
        let mark = if current == Some(game) { " (this game)" } else { "" };
        let heading = format!("{who}“{}”, {} × {}{mark}", settings.seed, settings.width, settings.height);
        headings.entry(game).or_insert((place, heading));
    }
    headings
}

/// Keeps only this game's named saves in the list, and suggests a name.
fn prepare_to_save(
    shown: Shown,
    clock: Res<Clock>,
    current: If<Res<CurrentGame>>,
    mut listing: ResMut<SaveList>,
) {
    let is_own = |header: &Header| header.game_id() == current.game.id;
    listing.saves.retain(|save| Slot::of(&save.path).is_none() && save.header.as_ref().is_some_and(is_own));
    let seed: String = shown.atlas().settings.seed.chars().take(LONGEST_NAME / 2).collect();
    listing.name = format!("{}, year {}", capitalised(&seed), clock.date().year());
}

fn show_load(
    mut commands: Commands,
    mut frame: DialogBox,
    current: Option<Res<CurrentGame>>,
    mut listing: ResMut<SaveList>,
) {
    frame.show("Load", SIZE.0, SIZE.1, |ui| {
        let SaveList { saves, selected, question, .. } = &mut *listing;
        if saves.is_empty() {
            ui.weak("There are no saves yet.");
            return None;
        }
        let (before, mut loads, mut deletes) = (*selected, false, false);
        footer(ui, |ui| {
            let is_valid = before.is_some_and(|row| saves[row].fault.is_none());
            loads = ui.add_enabled(is_valid, widgets::main_button("Load")).clicked();
            deletes = ui.add_enabled(before.is_some(), egui::Button::new("Delete")).clicked();
            if let Some(fault) = before.and_then(|row| saves[row].fault.as_deref()) {
                widgets::warning(ui, Some(fault));
            } else if current.is_some() {
                widgets::note(ui, "The game that you are in is autosaved first.");
            }
        });
        *selected = before.or_else(|| Some(saves.iter().position(|save| save.fault.is_none()).unwrap_or(0)));
        let is_confirmed = |input: &egui::InputState| {
            input.key_pressed(egui::Key::Enter)
                || input.pointer.button_double_clicked(egui::PointerButton::Primary)
        };
        loads |= list(saves).select(ui, selected).is_some() && ui.input(is_confirmed);
        // Acts only on a row that was already selected in the last frame.
        let row = before.filter(|_| before == *selected)?;
        if deletes {
            *question = Some(Question::Delete(row));
        }
        (loads && saves[row].fault.is_none()).then(|| {
            commands.write_message(LoadGame::File(saves[row].path.clone()));
            Dialog::None
        })
    });
}

fn show_save(
    mut commands: Commands,
    mut frame: DialogBox,
    folders: Res<UserFolders>,
    library: Res<Library>,
    current: If<Res<CurrentGame>>,
    mut listing: ResMut<SaveList>,
) {
    frame.show("Save", SIZE.0, Some(340.0), |ui| {
        let mut saves = false;
        let is_nameless = listing.name.trim().is_empty();
        footer(ui, |ui| {
            saves = ui.add_enabled(!is_nameless, widgets::main_button("Save")).clicked();
            if is_nameless {
                ui.colored_label(theme::EMBER, "A save needs a name.");
            }
            let id = egui::Id::new("name of the save");
            if listing.question.is_none() && ui.memory(|memory| memory.focused().is_none()) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
            let field = egui::TextEdit::singleline(&mut listing.name)
                .id(id)
                .char_limit(LONGEST_NAME)
                .hint_text("A name");
            let field = widgets::select_all_on_focus(ui, field.desired_width(f32::INFINITY));
            saves |= field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        });
        if listing.saves.is_empty() {
            ui.weak("You have not saved this game under a name yet. Its autosaves and its quicksave are under Load.");
        } else if let Some(row) = list(&listing.saves).selected(listing.selected).show(ui) {
            (listing.selected, listing.name) = (Some(row), listing.saves[row].name.clone());
        }
        let name = Some(listing.name.trim().to_owned()).filter(|name| saves && !name.is_empty())?;
        if let (_, Some(namesake)) = folders.named_path(&name, current.game.id, &library.content) {
            listing.question = Some(Question::Overwrite(name, namesake.into()));
            return None;
        }
        commands.write_message(SaveGame::Named(name));
        Some(Dialog::None)
    });
}

fn ask(
    mut commands: Commands,
    mut frame: DialogBox,
    current: Option<ResMut<CurrentGame>>,
    mut listing: ResMut<SaveList>,
) {
    let (question, yes) = match &listing.question {
        None => return,
        Some(Question::Overwrite(_, namesake)) => (
            format!("This game has a save named “{}”, from {}. Replace it?", namesake.name, namesake.date),
            "Replace",
        ),
        Some(Question::Delete(row)) => {
            let Saved { name, group, header, .. } = &listing.saves[*row];
            let date = header.as_ref().map_or(String::new(), |header| format!(", from {},", header.date));
            (format!("{}\nDelete “{name}”{date} for good?", group.heading), "Delete")
        }
    };
    let Some(agrees) = confirm(frame.canvas.ctx(), &question, Some(yes)) else { return };
    match listing.question.take().filter(|_| agrees) {
        Some(Question::Overwrite(name, _)) => {
            commands.write_message(SaveGame::Named(name));
            frame.next.set(Dialog::None);
        }
        Some(Question::Delete(row)) => {
            if let Err(error) = burgage_save::delete(&listing.saves[row].path) {
                commands.write_message(Notice::Error(format!("{error}.")));
            }
            current.into_iter().for_each(|mut current| current.forget_saves());
            commands.run_system_cached(list_saves);
        }
        None => {}
    }
}

fn footer(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui)) {
    let frame = egui::Frame::NONE.inner_margin(egui::Margin { top: 8, ..default() });
    egui::Panel::bottom("footer").frame(frame).show(ui, |ui| ui.horizontal(|ui| widgets::at_right(ui, draw)));
}

fn list(saves: &[Saved]) -> ListBox<'_, Saved> {
    let about =
        |save: &Saved| format!("{}\n{}", save.path.display(), save.fault.as_deref().unwrap_or_default());
    let name = Column::new("Save", |save: &Saved| Value::text(&save.name))
        .tooltip(move |save| about(save).trim().to_owned())
        .drawn(|ui, save| {
            let (_, frame) = ui.allocate_space(egui::Vec2::splat(PICTURE));
            widgets::picture(ui, frame, save.picture.as_ref());
            ui.vertical(|ui| {
                ui.add_space(if save.fault.is_some() { 2.0 } else { PICTURE / 2.0 - 6.0 });
                let name = RichText::new(&save.name);
                ui.add(widgets::one_line(if Slot::of(&save.path).is_some() { name.italics() } else { name }));
                if let Some(fault) = &save.fault {
                    ui.add(widgets::one_line(RichText::new(fault).small().color(theme::EMBER)));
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
        None => Value::BLANK,
    });
    let character = told("Character", |header| header.character.clone().unwrap_or("Watching".to_owned()));
    ListBox::new("saves", saves)
        .grouped(|save| &save.group)
        .column(name)
        .column(told("Date", |header| header.date.clone()).width(170.0))
        .column(character.width(100.0))
        .sorted_by(saved.width(100.0))
        .row_height(PICTURE + 4.0)
}
