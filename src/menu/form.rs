//! The settings of a new world, its share code, and the buttons that start it.

use bevy::prelude::*;
use bevy_egui::{EguiClipboard, EguiPrimaryContextPass, egui};
use burgage_atlas::{CodeError, WorldSettings};
use burgage_cli::Start;
use burgage_content::{Content, typed};

use super::{Recipe, StartWhenReady, hero::Hero, status::Status};
use crate::{
    library::Library,
    map::{Census, Selection},
    screen::Screen,
    ui::{Canvas, Layer, Notice, widgets},
};

const SIZES: [(&str, u32, u32); 6] = [
    ("Tiny", 64, 64),
    ("Small", 128, 128),
    ("Medium", 256, 256),
    ("Wide", 384, 224),
    ("Large", 512, 512),
    ("Huge", 1024, 1024),
];
/// The seed's field has room for the longest share code.
const LONGEST_PASTE: usize = 2000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_form.in_set(Layer::Bars).run_if(in_state(Screen::NewGame)));
}

/// What is in the field for the seed or the code, which may be a code that does not work.
#[derive(Default)]
struct Field {
    text: String,
    /// The settings that it was last in step with.
    shows: Option<WorldSettings>,
    fault: Option<String>,
}

impl Field {
    fn follow(&mut self, settings: &WorldSettings, text: impl FnOnce() -> String) {
        if self.shows.as_ref() != Some(settings) {
            *self = Self { text: text(), shows: Some(settings.clone()), fault: None };
        }
    }

    /// Takes what the text asks for, or keeps the reason why not.
    fn apply(
        &mut self,
        read: Result<WorldSettings, CodeError>,
        settings: &mut WorldSettings,
        content: &Content,
    ) {
        let read = read.map_err(|cause| cause.to_string());
        match read.and_then(|read| read.check(content).map(|()| read).map_err(|cause| cause.to_string())) {
            Ok(read) => (*settings, self.shows, self.fault) = (read.clone(), Some(read), None),
            Err(fault) => self.fault = Some(fault),
        }
    }
}

fn show_form(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    mut recipe: ResMut<Recipe>,
    library: Res<Library>,
    starting: Option<Res<StartWhenReady>>,
    selection: Res<Selection>,
    census: Res<Census>,
    status: Status,
    mut hero: Hero,
    mut clipboard: ResMut<EguiClipboard>,
    mut seed: Local<Field>,
    mut code: Local<Field>,
    mut next: ResMut<NextState<Screen>>,
) {
    let years = recipe.settings.history_years;
    let city = selection.city().unwrap_or_else(|| census.largest());
    let home = selection.city().map_or("the largest city", |city| census.name(city));
    let frame = widgets::side_frame();
    canvas.dock("form", |ui| {
        egui::Panel::left("form").resizable(false).exact_size(264.0).frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::heading(ui, "New game");
                if widgets::at_right(ui, |ui| ui.button("Back")).clicked() {
                    commands.remove_resource::<StartWhenReady>();
                    next.set(Screen::Title);
                }
            });
            egui::Panel::bottom("start").frame(egui::Frame::NONE).show_separator_line(false).show(ui, |ui| {
                hero.show_summary(ui, city);
                status.show(ui, &recipe, &mut commands);
                // The world on show is not the one that the field asks for.
                let buttons =
                    ui.add_enabled_ui(seed.fault.is_none(), |ui| start_buttons(ui, home, starting.is_some()));
                if let Some(start) = buttons.inner {
                    commands.insert_resource(StartWhenReady(start));
                }
            });
            egui::ScrollArea::vertical().show(ui, |ui| {
                if hero.is_open() {
                    return hero.show_form(ui, city);
                }
                edit_seed(ui, &mut seed, &mut recipe.settings, &library.content, &mut commands);
                edit_settings(ui, &mut recipe.settings, &library.content, &mut commands);
                edit_code(ui, &mut code, &mut recipe.settings, &library, &mut clipboard, &mut commands);
                widgets::note(ui, "Drag the map and turn the wheel to look closer, down to the streets.");
            });
        });
    });
    if recipe.settings.history_years != years {
        recipe.turns = None;
    }
}

fn start_buttons(ui: &mut egui::Ui, home: &str, is_starting: bool) -> Option<Start> {
    let note = if is_starting {
        "Starting when the history is done…".to_owned()
    } else {
        format!("Watch, or play a thief, in {home}.")
    };
    ui.add(egui::Label::new(egui::RichText::new(note).small().weak()).truncate());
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
            let (is_code, as_seed) =
                (code.is_some(), WorldSettings { seed: typed::tidied(&seed.text), ..settings.clone() });
            seed.apply(code.unwrap_or(Ok(as_seed)), settings, content);
            if is_code && seed.fault.is_none() {
                commands
                    .write_message(Notice::News("That was a share code, so this is its world.".to_owned()));
            }
        }
        if field.lost_focus() && seed.fault.is_none() {
            seed.shows = None;
        }
        if ui.button("Reroll").on_hover_text("Try another seed").clicked() {
            settings.seed = WorldSettings::random_seed();
        }
    });
    widgets::trouble(ui, seed.fault.as_deref());
}

fn edit_settings(
    ui: &mut egui::Ui,
    settings: &mut WorldSettings,
    content: &Content,
    commands: &mut Commands,
) {
    widgets::section(ui, "World");
    egui::Grid::new("settings").num_columns(2).min_col_width(48.0).show(ui, |ui| {
        ui.spacing_mut().slider_width = 112.0;
        ui.spacing_mut().combo_width = 180.0;
        ui.label("Type");
        let current = content.world_types.find(&settings.world_type).map(|id| &content.world_types[id].name);
        egui::ComboBox::from_id_salt("type").selected_text(current.unwrap_or(&settings.world_type)).show_ui(
            ui,
            |ui| {
                for (_, kind) in content.world_types.iter() {
                    ui.selectable_value(&mut settings.world_type, kind.id.clone(), &kind.name)
                        .on_hover_text(&kind.description);
                }
            },
        );
        ui.end_row();

        ui.label("Size");
        let mut size = (settings.width, settings.height);
        let named =
            SIZES.iter().find(|(_, width, height)| (*width, *height) == size).map_or("Custom", |size| size.0);
        egui::ComboBox::from_id_salt("size").selected_text(named).show_ui(ui, |ui| {
            for (name, width, height) in SIZES {
                ui.selectable_value(&mut size, (width, height), format!("{name}, {width} × {height}"));
            }
        });
        (settings.width, settings.height) = size;
        ui.end_row();

        let cells = "In cells of 32 tiles. A town can be nine cells across.";
        let numbers = [
            ("Width", &mut settings.width, WorldSettings::SIZE, "", cells),
            ("Height", &mut settings.height, WorldSettings::SIZE, "", cells),
            (
                "Sea",
                &mut settings.sea_percent,
                WorldSettings::SEA_PERCENT,
                "%",
                "The share of the map that is sea.",
            ),
            (
                "Cities",
                &mut settings.cities,
                WorldSettings::CITIES,
                "",
                "How many are founded, if there is room.",
            ),
            (
                "History",
                &mut settings.history_years,
                WorldSettings::HISTORY_YEARS,
                " y",
                "Years that pass before you arrive.",
            ),
        ];
        for (name, value, range, unit, hint) in numbers {
            ui.label(name).on_hover_text(hint);
            if let Some(refusal) = widgets::edit_number(ui, value, range, unit, hint) {
                commands.write_message(Notice::News(format!("{name} {refusal}")));
            }
            ui.end_row();
        }
    });
}

fn edit_code(
    ui: &mut egui::Ui,
    code: &mut Field,
    settings: &mut WorldSettings,
    library: &Library,
    clipboard: &mut EguiClipboard,
    commands: &mut Commands,
) {
    code.follow(settings, || settings.code());
    widgets::section(ui, "Share code");
    let field = egui::TextEdit::singleline(&mut code.text).desired_width(f32::INFINITY);
    let field = widgets::select_all_on_focus(ui, field).on_hover_text("Holds the seed and every setting.");
    let mut is_new = field.changed();
    ui.horizontal(|ui| {
        if ui.button("Copy").clicked() {
            ui.copy_text(settings.code());
            commands.write_message(Notice::News(library.code_copied()));
            code.shows = None;
        }
        if ui.button("Paste").on_hover_text("Show the world of a code that you have copied").clicked() {
            (code.text, is_new) = (clipboard.get_text().unwrap_or_default(), true);
        }
    });
    if is_new {
        code.apply(WorldSettings::from_code(&code.text), settings, &library.content);
    }
    widgets::trouble(ui, code.fault.as_deref());
}
