//! The new-game form: seed, world settings, share code and start buttons.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use bevy_egui::EguiClipboard;
use burgage_atlas::{CodeError, WorldSettings};
use burgage_cli::Start;
use burgage_content::typed;
use burgage_save::Replacement;

use super::{
    StartWhenReady, WorldRequest, character::CharacterForm, opening::WORLD_EXTENSION, settings,
    shaping::Shaping, status::Status,
};
use crate::{
    library::Library,
    map::{Census, Selection},
    notice::Notice,
    preferences::UserFolders,
    prelude::*,
    screen::{Dialog, Screen},
    ui::{AddUi, Canvas, Icons, Layer, kit, widgets},
};

/// The seed field must hold the longest share code, which may be pasted there.
const LONGEST_PASTE: usize = 2000;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Layer::Bars, show_form.run_if(in_state(Screen::NewGame)));
}

/// The state of the seed field or the code field, whose text may be invalid.
#[derive(Default)]
struct Field {
    text: String,
    /// The settings that the text was last synced with.
    shows: Option<WorldSettings>,
    fault: Option<String>,
}

impl Field {
    fn follow(&mut self, settings: &WorldSettings, text: impl FnOnce() -> String) {
        if self.shows.as_ref().is_none_or(|shown| shown.code() != settings.code()) {
            *self = Self { text: text(), shows: Some(settings.clone()), fault: None };
        }
    }

    /// Applies the parsed settings if they are valid, or else stores the error.
    fn apply(
        &mut self,
        read: Result<WorldSettings, CodeError>,
        settings: &mut WorldSettings,
        content: &Content,
        commands: &mut Commands,
    ) {
        if read.as_ref().is_ok_and(|read| read.is_dated) {
            commands.write_message(Notice::Error(WorldSettings::DATED_CODE.to_owned()));
        }
        let read =
            read.map(|read| WorldSettings { is_dated: false, ..read }).map_err(|cause| cause.to_string());
        match read.and_then(|read| read.check(content).map(|()| read).map_err(|cause| cause.to_string())) {
            Ok(read) => (*settings, self.shows, self.fault) = (read.clone(), Some(read), None),
            Err(fault) => self.fault = Some(fault),
        }
    }
}

fn show_form(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    mut request: ResMut<WorldRequest>,
    library: Res<Library>,
    starting: Option<Res<StartWhenReady>>,
    selection: Res<Selection>,
    census: Res<Census>,
    status: Status,
    icons: Res<Icons>,
    folders: Res<UserFolders>,
    mut shaping: ResMut<Shaping>,
    mut character: CharacterForm,
    mut clipboard: ResMut<EguiClipboard>,
    mut seed: Local<Field>,
    mut code: Local<Field>,
) {
    let years = request.settings.history_years;
    let city = selection.city().unwrap_or_else(|| census.largest());
    let home = selection.city().map_or("the largest city", |city| census.name(city));

    canvas.panel("form", widgets::fixed_panel(egui::Panel::left("form"), 264.0), |ui| {
        if widgets::title_bar(ui, "New game", "Back") {
            commands.remove_resource::<StartWhenReady>();
            commands.set_state(Screen::Title);
        }
        widgets::footer("start").show(ui, |ui| {
            character.show_summary(ui, city);
            status.show(ui, &request, &mut commands);
            // Disabled while the seed is invalid, since the preview then shows another world.
            let buttons =
                ui.add_enabled_ui(seed.fault.is_none(), |ui| start_buttons(ui, home, starting.is_some()));
            if let Some(start) = buttons.inner {
                commands.insert_resource(StartWhenReady(start));
            }
        });
        if !character.is_open() {
            ui.horizontal(|ui| {
                let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
                for (is_shaping, icon, name) in [(false, "world", "Settings"), (true, "raise", "Shape it")] {
                    if kit::tool_button(ui, icons.image(icon), name, width, shaping.is_open == is_shaping)
                        .clicked()
                    {
                        shaping.is_open = is_shaping;
                    }
                }
            });
        }
        egui::ScrollArea::vertical().show(ui, |ui| {
            if character.is_open() {
                return character.show_form(ui, city);
            }
            let (settings, content) = (&mut request.settings, &*library.content);
            if shaping.is_open {
                shaping.show_palette(ui, &icons, content, settings.width.max(settings.height));
                widgets::section(ui, "World file");
                ui.horizontal(|ui| offer_files(ui, settings, &folders, &mut commands));
            } else {
                edit_seed(ui, &mut seed, settings, content, &mut commands);
                settings::edit(ui, settings, &mut shaping, content, &mut commands);
                edit_code(ui, &mut code, settings, &library, &folders, &mut clipboard, &mut commands);
            }
        });
    });
    if request.settings.history_years != years {
        request.turns = None;
    }
}

fn start_buttons(ui: &mut egui::Ui, home: &str, is_starting: bool) -> Option<Start> {
    let note = if is_starting {
        "Starting when the history is done…".to_owned()
    } else {
        format!("Watch, or play a thief, in {home}.")
    };
    ui.add(egui::Label::new(RichText::new(note).small().weak()).truncate());
    let size = egui::vec2((ui.available_width() - ui.spacing().item_spacing.x) / 2.0, 36.0);
    let choices = [
        (Start::Watch, "Watch", "A free camera, while the cities grow by themselves."),
        (Start::Play, "Play", "Walk the world as one person. Select a city to start there."),
    ];
    let mut chosen = None;
    ui.horizontal(|ui| {
        for (start, text, hint) in choices {
            if ui.add_sized(size, widgets::main_button(text)).on_hover_text(hint).clicked() {
                chosen = Some(start);
            }
        }
    });
    chosen
}

fn edit_seed(
    ui: &mut egui::Ui,
    seed: &mut Field,
    settings: &mut WorldSettings,
    content: &Content,
    commands: &mut Commands,
) {
    seed.follow(settings, || settings.seed.clone());
    widgets::section(ui, "Seed");
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(&mut seed.text).char_limit(LONGEST_PASTE);
        let field = ui.add(field.desired_width(ui.available_width() - 72.0));
        let field = field.on_hover_text("Any text or number makes a world.");
        if field.changed() {
            let code = WorldSettings::from_code_as_seed(&seed.text);
            let (is_code, as_seed) = (
                code.iter().flatten().any(|code| !code.is_dated),
                WorldSettings { seed: typed::tidied(&seed.text), ..settings.clone() },
            );
            seed.apply(code.unwrap_or(Ok(as_seed)), settings, content, commands);
            if is_code && seed.fault.is_none() {
                commands
                    .write_message(Notice::Info("That was a share code, so this is its world.".to_owned()));
            }
        }
        if field.lost_focus() && seed.fault.is_none() {
            seed.shows = None;
        }
        if widgets::button(ui, "Reroll", "Try another seed") {
            settings.seed = WorldSettings::random_seed();
        }
    });
    widgets::warning(ui, seed.fault.as_deref());
}

fn edit_code(
    ui: &mut egui::Ui,
    code: &mut Field,
    settings: &mut WorldSettings,
    library: &Library,
    folders: &UserFolders,
    clipboard: &mut EguiClipboard,
    commands: &mut Commands,
) {
    code.follow(settings, || settings.code());
    widgets::section(ui, "Share a code or a file");
    let field = egui::TextEdit::singleline(&mut code.text).desired_width(f32::INFINITY);
    let field = widgets::select_all_on_focus(ui, field).on_hover_text("Holds the seed and every setting.");
    let mut is_new = field.changed();
    ui.horizontal(|ui| {
        if ui.button("Copy").clicked() {
            ui.copy_text(settings.code());
            commands.write_message(Notice::Info(library.code_copied_notice(settings)));
            code.shows = None;
        }
        if widgets::button(ui, "Paste", "Show the world of a code that you have copied") {
            (code.text, is_new) = (clipboard.get_text().unwrap_or_default(), true);
        }
        offer_files(ui, settings, folders, commands);
    });
    if is_new {
        code.apply(WorldSettings::from_code(&code.text), settings, &library.content, commands);
    }
    widgets::warning(ui, code.fault.as_deref().or(settings.code_caveat()));
}

fn offer_files(ui: &mut egui::Ui, settings: &WorldSettings, folders: &UserFolders, commands: &mut Commands) {
    if widgets::button(ui, "Save", "Write the settings and every edit as one small file, to keep or to share")
    {
        commands.write_message(match write_world_file(settings, &folders.exports) {
            Ok(path) => Notice::Info(format!("Saved as {}", path.display())),
            Err(cause) => Notice::Error(format!("The world was not saved: {cause}")),
        });
    }
    if widgets::button(ui, "Open…", "Open a world file, or take a picture as the land") {
        commands.set_state(Dialog::OpenWorld);
    }
}

/// It takes a name that no file has.
fn write_world_file(settings: &WorldSettings, folder: &Path) -> Result<PathBuf, Box<dyn std::error::Error>> {
    let stem = burgage_save::safe_file_stem(&settings.seed);
    let numbered = (2..).map(|number| format!("{stem} {number}"));
    let mut paths = [stem.clone()]
        .into_iter()
        .chain(numbered)
        .map(|stem| folder.join(format!("{stem}.{WORLD_EXTENSION}")));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    let mut file = Replacement::begin(&path)?;
    file.write_all(&burgage_save::world_file(settings))?;
    Replacement::commit([file])?;
    Ok(path)
}
