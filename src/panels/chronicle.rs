//! What has happened and why. A click on a line goes to the place.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_sim::{Chronicle, Date, Entry, Happening};

use super::drawer::{self, Drawer};
use crate::{
    map::{Census, Selection, Visit},
    scene::emblem,
    ui::{Canvas, Column, ListBox, Value, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_chronicle.in_set(Drawer::Chronicle));
}

#[derive(Default)]
struct Choices {
    only_selected_city: bool,
    with_harvests: bool,
    picked: Option<Entry>,
}

/// Harvests come every year to every town, and would drown the rest.
pub(super) fn is_harvest(entry: &Entry) -> bool {
    matches!(entry.happening, Happening::GoodHarvest | Happening::BadHarvest)
}

fn show_chronicle(
    mut canvas: ResMut<Canvas>,
    chronicle: Res<Chronicle>,
    census: Res<Census>,
    selection: Res<Selection>,
    mut choices: Local<Choices>,
    mut visits: MessageWriter<Visit>,
) {
    drawer::show(&mut canvas, |ui| {
        ui.horizontal(|ui| {
            ui.checkbox(&mut choices.with_harvests, "Harvests too");
            if let Some(city) = selection.city() {
                ui.checkbox(&mut choices.only_selected_city, format!("Only {}", census.name(city)));
            }
        });
        let city = selection.city().filter(|_| choices.only_selected_city);
        let is_listed = |entry: &&Entry| {
            city.is_none_or(|city| entry.city == city) && (choices.with_harvests || !is_harvest(entry))
        };
        let entries: Vec<_> = chronicle.entries().iter().rev().filter(is_listed).collect();

        let date = Column::new("Date", |entry: &&Entry| {
            Value::Number(entry.turn.into(), Date(entry.turn).to_string())
        });
        let kind =
            Column::new("Event", |entry: &&Entry| Value::text(entry.happening.label())).drawn(|ui, entry| {
                let (sign, colour) = emblem(entry.happening);
                ui.colored_label(colour, format!("{sign} {}", entry.happening.label()));
            });
        let told = |entry: &&Entry| format!("{} {}", entry.text, entry.cause);
        let story = Column::new("What happened, and why", |entry| Value::text(told(entry)))
            .tooltip(told)
            .drawn(|ui, entry| {
                ui.add(widgets::one_line(entry.text.as_str()));
                ui.add(widgets::one_line(egui::RichText::new(&entry.cause).color(theme::FADED)));
            });
        let picked = ListBox::new("events", &entries)
            .sorted_by(date.width(134.0))
            .column(kind.width(118.0))
            .column(story)
            .selected(entries.iter().position(|&entry| Some(entry) == choices.picked.as_ref()))
            .show(ui);
        if let Some(entry) = picked.map(|row| entries[row]) {
            visits.write(Visit::Spot(entry.city, entry.at));
            choices.picked = Some(entry.clone());
        }
    });
}
