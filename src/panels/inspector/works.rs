//! What a city is building and has built, and the orders of a player who has taken it over.

use bevy_egui::egui;
use burgage_sim::{Action, BuildingReport, Commission, WorkReport};

use super::{Subject, building::purpose, scrolling};
use crate::{
    map::Visit,
    ui::{Column, ListBox, Value, theme, widgets},
};

pub(super) fn show(ui: &mut egui::Ui, subject: &mut Subject) {
    let report = subject.report;
    // A fixed share keeps the list below from jumping as works start and finish.
    ui.allocate_ui(ui.available_size() * egui::vec2(1.0, 0.5), |ui| {
        scrolling(ui, |ui| {
            report.works.iter().for_each(|work| show_work(ui, subject, work));
            if report.works.is_empty() {
                ui.weak(format!("{}.", report.summary.plan));
            }
            show_queue(ui, subject);
        });
    });
    if subject.is_taken_over() {
        widgets::section(ui, "Click a building to order it");
        list_offers(ui, subject);
    } else {
        widgets::section(ui, "Standing");
        list_standing(ui, subject);
    }
}

fn show_work(ui: &mut egui::Ui, subject: &mut Subject, work: &WorkReport) {
    ui.horizontal(|ui| {
        if ui.link(&work.name).on_hover_text("Go to the site").clicked() {
            subject.commands.write_message(Visit::Spot(subject.city, work.at));
        }
        widgets::at_right(ui, |ui| {
            if subject.is_taken_over() {
                ui.menu_button("Cancel", |ui| {
                    if ui.button("Clear the site, and lose what went into it").clicked() {
                        subject.order(Action::Cancel(subject.city, work.id));
                    }
                });
            }
            ui.allocate_ui(egui::vec2(130.0, 18.0), |ui| {
                let text = format!("{}, {} at work", widgets::percent(work.progress), work.builders);
                widgets::gauge(ui, work.progress, &text)
                    .on_hover_text("It rises as labour and materials arrive.");
            });
        });
    });
    widgets::note(ui, &work.reason);
    widgets::trouble(ui, work.blocker.as_deref());
}

fn show_queue(ui: &mut egui::Ui, subject: &mut Subject) {
    for (place, &kind) in subject.report.orders.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(format!("Queued: {}", subject.content.buildings[kind].name.to_lowercase()));
            if widgets::at_right(ui, |ui| ui.button("Withdraw")).clicked() {
                subject.order(Action::Unqueue(subject.city, place));
            }
        });
    }
}

fn list_offers(ui: &mut egui::Ui, subject: &mut Subject) {
    let (offers, content) = (&subject.report.offers, subject.content);
    let name = |offer: &Commission| content.buildings[offer.kind].name.as_str();
    let about = |offer: &Commission| {
        format!("{}\nCosts {}.", purpose(&content.buildings[offer.kind], content), offer.cost)
    };
    let terms = |offer: &Commission| offer.refusal.clone().unwrap_or_else(|| offer.cost.clone());
    let building = Column::new("Building", |offer| Value::text(name(offer)))
        .tooltip(about)
        .coloured(|offer| if offer.refusal.is_some() { theme::FADED } else { theme::BRASS });
    let picked = ListBox::new("buildings", offers)
        .column(building.width(104.0))
        .column(Column::new("Cost", |offer| Value::text(terms(offer))).tooltip(about))
        .without_stepping()
        .show(ui);
    if let Some(row) = picked {
        subject.order(Action::Queue(subject.city, offers[row].kind));
    }
}

fn list_standing(ui: &mut egui::Ui, subject: &Subject) {
    let kind = |standing: &BuildingReport| &subject.content.buildings[standing.kind];
    let pace =
        |standing: &BuildingReport| standing.pace.map_or(Value::Number(-1.0, String::new()), Value::share);
    let blocker =
        |standing: &BuildingReport| widgets::sentence(standing.blocker.as_deref().unwrap_or_default());
    ListBox::new("kinds", &subject.report.buildings)
        .column(
            Column::new("Building", |standing| Value::text(&kind(standing).name))
                .width(96.0)
                .tooltip(|standing| purpose(kind(standing), subject.content)),
        )
        .sorted_by(
            Column::new("Count", |it: &BuildingReport| Value::count(it.count))
                .width(36.0)
                .explained("Finished and in use."),
        )
        .column(
            Column::new("Pace", pace)
                .width(38.0)
                .explained("How hard they worked today, for the hands and goods to be had."),
        )
        .column(Column::new("Held back by", |standing| Value::text(blocker(standing))).tooltip(blocker))
        .show(ui);
}
