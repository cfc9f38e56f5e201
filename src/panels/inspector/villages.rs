//! The Villages page, and what the inspector shows of a selected village.

use burgage_sim::VillageReport;

use super::CityView;
use crate::{
    map::{Selection, Visit},
    panels::city_link,
    prelude::*,
    ui::{Column, ListBox, Value, theme, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    let (villages, content) = (&view.report.villages, view.content);
    if villages.is_empty() {
        ui.weak("It has no villages. A town settles them as it grows, where there is free land.");
        return;
    }
    let people: u32 = villages.iter().map(|village| village.people).sum();
    ui.label(format!("{} people live on its land, and send what they make to its market.", number(people)));
    let doing = |village: &VillageReport| village.doing.clone();
    let name = Column::new("Village", |it: &VillageReport| Value::text(&it.name))
        .coloured(|it| if it.people > 0 { theme::BRASS } else { theme::FADED });
    let kind = Column::new("Kind", |it: &VillageReport| Value::text(&content.villages[it.kind].name));
    let growth = "A village grows while its town wants what it sends.";
    let picked = ListBox::new("villages", villages)
        .column(name.tooltip(doing))
        .column(kind.tooltip(doing))
        .sorted_by(Column::fixed("People", 48.0, growth, |it: &VillageReport| Value::count(it.people)))
        .selected(villages.iter().position(|it| view.selection == Selection::Village(view.city, it.id)))
        .show(ui);
    if let Some(row) = picked {
        view.commands.write_message(Visit::Village(villages[row].id));
    }
}

/// `goal` is where a character would walk to, if there is one.
pub(super) fn show_one(ui: &mut egui::Ui, view: &mut CityView, village: &VillageReport) {
    let kind = &view.content.villages[village.kind];
    super::title(ui, &mut view.commands, &village.name);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.weak(format!("{}, settled in year {} from", kind.name, village.founded.year()));
        city_link(ui, &mut view.commands, view.census, view.city);
    });
    ui.horizontal(|ui| {
        if widgets::button(ui, "Look", "Fit the village to the screen") {
            view.commands.write_message(Visit::Village(village.id));
        }
    });
    widgets::inset(ui, |ui| {
        if village.people > 0 {
            ui.label(format!("{} people live here. {}", village.people, kind.description));
        }
        ui.label(&village.doing);
    });
    widgets::section(ui, &format!("The villages of {}", view.report.summary.name));
    show(ui, view);
}
