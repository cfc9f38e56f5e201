//! The journal's page of jobs, the crew, and the scenes that have been played.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText},
};
use burgage_sim::{Action, Companion, Footing, Magnate, Scheme};

use super::Page;
use crate::{
    game::Order,
    library::Library,
    map::{Census, Visit},
    story::{Retell, Tale, figure},
    ui::{Canvas, Icons, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_page.in_set(Page::Jobs));
}

fn show_page(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    tale: Res<Tale>,
    census: Res<Census>,
    icons: Res<Icons>,
    library: Res<Library>,
    mut orders: MessageWriter<Order>,
    mut visits: MessageWriter<Visit>,
    mut retellings: MessageWriter<Retell>,
) {
    Page::Jobs.show(&mut canvas, &mut commands, |ui| {
        if tale.next.is_none() {
            ui.weak("Only a character can take on jobs.");
            return;
        }
        ui.spacing_mut().interact_size.y = 18.0;
        ui.columns_const(|[jobs, crew, scenes]| {
            visits.write_batch(column(jobs, "Jobs", |ui| show_jobs(ui, &tale, &census)));
            let scheme = column(crew, "Crew", |ui| show_crew(ui, &tale, &icons, &library));
            orders.write_batch(scheme.map(|scheme| Order(Action::Scheme(scheme))));
            retellings.write_batch(column(scenes, "Threads and scenes", |ui| show_scenes(ui, &tale)));
        });
    });
}

fn column<R>(ui: &mut egui::Ui, title: &str, draw: impl FnOnce(&mut egui::Ui) -> R) -> R {
    widgets::section(ui, title);
    let scroll = egui::ScrollArea::vertical().id_salt(title).auto_shrink(false);
    scroll.show(ui, |ui| ui.vertical(draw).inner).inner
}

fn show_jobs(ui: &mut egui::Ui, tale: &Tale, census: &Census) -> Option<Visit> {
    let mut visit = None;
    widgets::inset(ui, |ui| tale.next.iter().for_each(|next| drop(ui.label(format!("Next: {}", next.text)))));
    for job in tale.casebook.jobs.iter().rev() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(if job.done.is_some() { theme::FADED } else { theme::PARCHMENT }, &job.title);
            if ui.link(&job.place).on_hover_text("Go there").clicked() {
                visit = Some(Visit::Spot(job.city, job.at.tile));
            }
            widgets::note(ui, job.done.map_or("in hand".to_owned(), |date| format!("done on {date}")));
        });
    }
    match tale.casebook.to_come {
        0 => {}
        1 => widgets::note(ui, "One more job lies ahead."),
        more => widgets::note(ui, format!("{more} more jobs lie ahead.")),
    }
    visit.or(tale.villain.as_ref().and_then(|villain| show_villain(ui, villain, census)))
}

fn show_villain(ui: &mut egui::Ui, villain: &Magnate, census: &Census) -> Option<Visit> {
    let Magnate { name, title, seat, has_fallen, levies } = villain;
    widgets::section(ui, "The levy");
    let standing = if *has_fallen { "was" } else { "is" };
    ui.label(format!("{name} of {} {standing} {title}.", census.name(*seat)));
    let mut visit = None;
    for &(city, levy) in levies {
        ui.horizontal(|ui| {
            if ui.link(census.name(city)).on_hover_text("Go there").clicked() {
                visit = Some(Visit::Town(city));
            }
            let (colour, rate) = match levy.percent {
                0 => (theme::SKY, "is free".to_owned()),
                percent => (theme::EMBER, format!("pays {percent}%")),
            };
            let explanation =
                format!("Of all that the town makes. It was {}%, and each job lowers it.", levy.was);
            ui.colored_label(colour, rate).on_hover_text(explanation);
            widgets::note(ui, format!("{} coin taken", widgets::grouped(levy.paid as i64)));
        });
    }
    visit
}

fn show_crew(ui: &mut egui::Ui, tale: &Tale, icons: &Icons, library: &Library) -> Option<Scheme> {
    if tale.companions.is_empty() {
        ui.weak("Nobody has heard of you yet. Finish a job, and then try the tavern.");
    }
    let mut scheme = None;
    for Companion { who, portrait, footing, doing, cut, .. } in &tale.companions {
        ui.horizontal(|ui| {
            figure(ui, portrait, 38.0, icons, &library.art);
            ui.vertical(|ui| {
                let colour = if *footing == Footing::ForHire { theme::FADED } else { theme::BRASS };
                ui.label(RichText::new(&portrait.name).color(colour))
                    .on_hover_text(&library.content.sidekicks[*who].description);
                ui.horizontal_wrapped(|ui| {
                    widgets::note(ui, format!("{doing}. Takes {cut}%."));
                    let (label, chosen) = match footing {
                        Footing::Hired => ("Part ways".to_owned(), Scheme::Dismiss(*who)),
                        Footing::Jailed => {
                            (format!("Bail ({} coin)", library.content.story.bail), Scheme::Bail(*who))
                        }
                        Footing::ForHire => return,
                    };
                    if ui.small_button(label).clicked() {
                        scheme = Some(chosen);
                    }
                });
            });
        });
    }
    scheme
}

fn show_scenes(ui: &mut egui::Ui, tale: &Tale) -> Option<Retell> {
    for thread in &tale.casebook.threads {
        let text = format!("{}: {}", thread.title, thread.cast);
        let explanation = format!(
            "{} of {} scenes. Another plays on each job with {}.",
            thread.played, thread.scenes, thread.cast
        );
        widgets::gauge(ui, thread.played as f32 / thread.scenes as f32, &text).on_hover_text(explanation);
    }
    let mut chosen = None;
    for (place, title) in tale.scenes.iter().enumerate().rev() {
        if ui.link(title).on_hover_text("Read it again").clicked() {
            chosen = Some(Retell(place));
        }
    }
    chosen
}
