//! The Works page: building sites, queued orders and finished buildings.

use burgage_sim::{BuildingReport, WorkReport};
use burgage_text::percent;

use super::{CityView, building::purpose, scrolling};
use crate::{
    map::Visit,
    prelude::*,
    ui::{Column, ListBox, Value, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, view: &mut CityView) {
    let report = view.report;
    // A fixed height stops the list below from moving as works start and finish.
    ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.5), |ui| {
        scrolling(ui, |ui| {
            report.works.iter().for_each(|work| show_work(ui, view, work));
            if report.works.is_empty() {
                ui.weak(format!("{}.", report.summary.plan));
            }
            show_queue(ui, view);
        });
    });
    widgets::section(ui, "Standing");
    list_standing(ui, view);
}

fn show_work(ui: &mut egui::Ui, view: &mut CityView, work: &WorkReport) {
    ui.horizontal(|ui| {
        if ui.link(&work.name).on_hover_text("Go to the site").clicked() {
            view.commands.write_message(Visit::Spot(view.city, work.at));
        }
        widgets::at_right(ui, |ui| {
            if view.is_taken_over() {
                ui.menu_button("Cancel", |ui| {
                    if ui.button("Clear the site, and lose what went into it").clicked() {
                        view.order(Action::Cancel(view.city, work.id));
                    }
                });
            }
            ui.allocate_ui(egui::vec2(130.0, 18.0), |ui| {
                let text = format!("{}, {} at work", percent(work.progress), work.builders);
                widgets::gauge(ui, work.progress, &text)
                    .on_hover_text("It rises as labour and materials arrive.");
            });
        });
    });
    widgets::note(ui, &work.reason);
    widgets::warning(ui, work.blocker.as_deref());
}

fn show_queue(ui: &mut egui::Ui, view: &mut CityView) {
    for (place, &kind) in view.report.orders.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(format!("Queued: {}", view.content.buildings[kind].name.to_lowercase()));
            if widgets::at_right(ui, |ui| ui.button("Withdraw")).clicked() {
                view.order(Action::Unqueue(view.city, place));
            }
        });
    }
}

fn list_standing(ui: &mut egui::Ui, view: &CityView) {
    let kind = |standing: &BuildingReport| &view.content.buildings[standing.kind];
    let pace =
        |standing: &BuildingReport| standing.pace.map_or(Value::Number(-1.0, String::new()), Value::share);
    let blocker = |standing: &BuildingReport| capitalised(standing.blocker.as_deref().unwrap_or_default());
    let name = Column::new("Building", |it: &BuildingReport| Value::text(&kind(it).name));
    let count = |standing: &BuildingReport| Value::count(standing.count);
    let effort = "How hard they worked today, for the hands and goods to be had.";
    ListBox::new("kinds", &view.report.buildings)
        .column(name.width(96.0).tooltip(|standing| purpose(kind(standing), view.content)))
        .sorted_by(Column::fixed("Count", 36.0, "Finished and in use.", count))
        .column(Column::fixed("Busy", 38.0, effort, pace))
        .column(Column::new("Held back by", |standing| Value::text(blocker(standing))).tooltip(blocker))
        .show(ui);
}
