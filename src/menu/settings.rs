//! The part of the new-game form that sets what kind of world it is.

use burgage_atlas::{Base, Edits, Warfare, WorldSettings};

use super::shaping::Shaping;
use crate::{notice::Notice, prelude::*, screen::Dialog, ui::widgets};

const SIZES: [(&str, u32, u32); 6] = [
    ("Tiny", 64, 64),
    ("Small", 128, 128),
    ("Medium", 256, 256),
    ("Wide", 384, 224),
    ("Large", 512, 512),
    ("Huge", 1024, 1024),
];

pub(super) fn edit(
    ui: &mut egui::Ui,
    settings: &mut WorldSettings,
    shaping: &mut Shaping,
    content: &Content,
    commands: &mut Commands,
) {
    widgets::section(ui, "World");
    egui::Grid::new("settings").num_columns(2).min_col_width(48.0).spacing([5.0, 3.0]).show(ui, |ui| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().combo_width) = (98.0, 162.0);
        edit_type(ui, settings, shaping, content, commands);
        edit_size(ui, settings);
        let cells = "In cells of 32 tiles. A town can be nine cells across.";
        number(ui, commands, ("Width", "", cells), &mut settings.width, WorldSettings::SIZE);
        number(ui, commands, ("Height", "", cells), &mut settings.height, WorldSettings::SIZE);
        if settings.edits.base != Base::OpenSea {
            number(
                ui,
                commands,
                ("Sea", "%", "The share of the map that is sea."),
                &mut settings.sea_percent,
                WorldSettings::SEA_PERCENT,
            );
            number(
                ui,
                commands,
                ("Mountains", "%", "Against the usual for the type."),
                &mut settings.mountains,
                WorldSettings::MOUNTAINS,
            );
        }
        number(
            ui,
            commands,
            ("Warmth", "°", "Degrees warmer than usual."),
            &mut settings.warmth,
            WorldSettings::WARMTH,
        );
        number(ui, commands, ("Rain", "%", "Against the usual."), &mut settings.rain, WorldSettings::RAIN);
        number(
            ui,
            commands,
            ("Cities", "", "How many are founded, if there is room."),
            &mut settings.cities,
            WorldSettings::CITIES,
        );
        number(
            ui,
            commands,
            ("History", " y", "Years that pass before you arrive."),
            &mut settings.history_years,
            WorldSettings::HISTORY_YEARS,
        );

        ui.label("Peoples").on_hover_text("Each has its own language and way of building.");
        let counts = [None].into_iter().chain(WorldSettings::PEOPLES.map(Some));
        choose(ui, "peoples", &mut settings.peoples, counts, |count| {
            count.map_or("To suit the cities".to_owned(), |count| count.to_string())
        });
        ui.label("Wars").on_hover_text("How readily realms go to war.");
        choose(ui, "wars", &mut settings.wars, Warfare::ALL, |wars| capitalised(wars.name()));
    });
}

fn choose<T: Copy + PartialEq>(
    ui: &mut egui::Ui,
    id: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = T>,
    label: impl Fn(T) -> String,
) {
    egui::ComboBox::from_id_salt(id).selected_text(label(*value)).show_ui(ui, |ui| {
        choices.into_iter().for_each(|choice| drop(ui.selectable_value(value, choice, label(choice))));
    });
    ui.end_row();
}

fn number<N: Copy + PartialOrd + Into<i64> + TryFrom<i64>>(
    ui: &mut egui::Ui,
    commands: &mut Commands,
    (name, unit, hint): (&str, &str, &str),
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
) {
    ui.label(name).on_hover_text(hint);
    if let Some(refusal) = widgets::edit_number(ui, value, range, unit, hint) {
        commands.write_message(Notice::Info(format!("{name} {refusal}")));
    }
    ui.end_row();
}

/// A type brings its own share of sea.
fn edit_type(
    ui: &mut egui::Ui,
    settings: &mut WorldSettings,
    shaping: &mut Shaping,
    content: &Content,
    commands: &mut Commands,
) {
    ui.label("Type");
    let current = match settings.edits.base {
        Base::Generated => content
            .world_types
            .find(&settings.world_type)
            .map_or(&settings.world_type, |id| &content.world_types[id].name)
            .clone(),
        Base::OpenSea => "Drawn by hand".to_owned(),
        Base::Picture(_) => "From a picture".to_owned(),
    };
    egui::ComboBox::from_id_salt("type").height(520.0).selected_text(&current).show_ui(ui, |ui| {
        for (_, kind) in content.world_types.iter() {
            if ui
                .selectable_label(kind.name == current, &kind.name)
                .on_hover_text(&kind.description)
                .clicked()
                && kind.name != current
            {
                if settings.edits.base != Base::Generated {
                    settings.edits = Edits::default();
                }
                settings.world_type.clone_from(&kind.id);
                settings.sea_percent = settings.usual_sea(content);
            }
        }
        ui.separator();
        if ui.button("Blank sea, to draw on").clicked() {
            settings.edits = Edits { base: Base::OpenSea, ..default() };
            *settings = settings.at_its_usual(content);
            shaping.start_drawing();
        }
        if ui.button("From a picture…").clicked() {
            commands.set_state(Dialog::OpenWorld);
        }
    });
    ui.end_row();
}

fn edit_size(ui: &mut egui::Ui, settings: &mut WorldSettings) {
    ui.label("Size");
    let mut size = (settings.width, settings.height);
    let name = |size| {
        SIZES.iter().find(|(_, width, height)| (*width, *height) == size).map_or("Custom", |size| size.0)
    };
    choose(ui, "size", &mut size, SIZES.map(|(_, width, height)| (width, height)), |size| {
        format!("{}, {} × {}", name(size), size.0, size.1)
    });
    (settings.width, settings.height) = size;
}
