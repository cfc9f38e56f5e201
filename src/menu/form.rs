//! The new-game form: seed, world settings, share code and start buttons.

use bevy_egui::EguiClipboard;
use burgage_atlas::{CodeError, WorldSettings};
use burgage_cli::Start;
use burgage_content::typed;

use super::{StartWhenReady, WorldRequest, character::CharacterForm, status::Status};
use crate::{
    library::Library,
    map::{Census, Selection},
    notice::Notice,
    prelude::*,
    screen::Screen,
    ui::{AddUi, Canvas, Layer, widgets},
};

const SIZES: [(&str, u32, u32); 6] = [
    ("Tiny", 64, 64),
    ("Small", 128, 128),
    ("Medium", 256, 256),
    ("Wide", 384, 224),
    ("Large", 512, 512),
    ("Huge", 1024, 1024),
];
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
        if self.shows.as_ref() != Some(settings) {
            *self = Self { text: text(), shows: Some(settings.clone()), fault: None };
        }
    }

    /// Applies the parsed settings if they are valid, or else stores the error.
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
    mut request: ResMut<WorldRequest>,
    library: Res<Library>,
    starting: Option<Res<StartWhenReady>>,
    selection: Res<Selection>,
    census: Res<Census>,
    status: Status,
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
        egui::ScrollArea::vertical().show(ui, |ui| {
            if character.is_open() {
                return character.show_form(ui, city);
            }
            edit_seed(ui, &mut seed, &mut request.settings, &library.content, &mut commands);
            edit_settings(ui, &mut request.settings, &library.content, &mut commands);
            edit_code(ui, &mut code, &mut request.settings, &library, &mut clipboard, &mut commands);
            widgets::note(ui, "Drag the map and turn the wheel to look closer, down to the streets.");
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
            let (is_code, as_seed) =
                (code.is_some(), WorldSettings { seed: typed::tidied(&seed.text), ..settings.clone() });
            seed.apply(code.unwrap_or(Ok(as_seed)), settings, content);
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
        let menu =
            egui::ComboBox::from_id_salt("type").selected_text(current.unwrap_or(&settings.world_type));
        menu.show_ui(ui, |ui| {
            for (_, kind) in content.world_types.iter() {
                ui.selectable_value(&mut settings.world_type, kind.id.clone(), &kind.name)
                    .on_hover_text(&kind.description);
            }
        });
        ui.end_row();

        ui.label("Wars").on_hover_text("How readily realms go to war.");
        egui::ComboBox::from_id_salt("wars").selected_text(capitalised(settings.wars.name())).show_ui(
            ui,
            |ui| {
                for wars in burgage_atlas::Warfare::ALL {
                    ui.selectable_value(&mut settings.wars, wars, capitalised(wars.name()));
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
        let sea = "The share of the map that is sea.";
        let cities = "How many are founded, if there is room.";
        let history = "Years that pass before you arrive.";
        let numbers = [
            ("Width", &mut settings.width, WorldSettings::SIZE, "", cells),
            ("Height", &mut settings.height, WorldSettings::SIZE, "", cells),
            ("Sea", &mut settings.sea_percent, WorldSettings::SEA_PERCENT, "%", sea),
            ("Cities", &mut settings.cities, WorldSettings::CITIES, "", cities),
            ("History", &mut settings.history_years, WorldSettings::HISTORY_YEARS, " y", history),
        ];
        for (name, value, range, unit, hint) in numbers {
            ui.label(name).on_hover_text(hint);
            if let Some(refusal) = widgets::edit_number(ui, value, range, unit, hint) {
                commands.write_message(Notice::Info(format!("{name} {refusal}")));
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
            commands.write_message(Notice::Info(library.code_copied_notice()));
            code.shows = None;
        }
        if widgets::button(ui, "Paste", "Show the world of a code that you have copied") {
            (code.text, is_new) = (clipboard.get_text().unwrap_or_default(), true);
        }
    });
    if is_new {
        code.apply(WorldSettings::from_code(&code.text), settings, &library.content);
    }
    widgets::warning(ui, code.fault.as_deref());
}
