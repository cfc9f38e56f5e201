//! The journal's page of jobs, the crew, and the scenes that have been played.

use burgage_sim::{Companion, CrewStatus, Magnate, Scheme};

use super::{JournalBox, Page};
use crate::{
    game::Order,
    library::Library,
    map::{Census, Visit},
    panels::{city_link, place_link},
    prelude::*,
    story::{ReplayScene, StoryState},
    ui::{AddUi, Icons, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Page::Jobs, show_page);
}

fn show_page(
    mut frame: JournalBox,
    story: Res<StoryState>,
    census: Res<Census>,
    icons: Res<Icons>,
    library: Res<Library>,
) {
    frame.show(Page::Jobs, |ui, commands| {
        if story.next.is_none() {
            ui.weak("Only a character can take on jobs.");
            return;
        }
        ui.spacing_mut().interact_size.y = 18.0;
        ui.columns_const(|[jobs, crew, scenes]| {
            column(jobs, "Jobs", |ui| show_jobs(ui, commands, &story, &census));
            column(crew, "Crew", |ui| show_crew(ui, commands, &story, &icons, &library));
            column(scenes, "Threads and scenes", |ui| show_scenes(ui, commands, &story));
        });
    });
}

fn column(ui: &mut egui::Ui, title: &str, draw: impl FnOnce(&mut egui::Ui)) {
    widgets::section(ui, title);
    egui::ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| ui.vertical(draw));
}

fn show_jobs(ui: &mut egui::Ui, commands: &mut Commands, story: &StoryState, census: &Census) {
    widgets::inset(ui, |ui| {
        story.next.iter().for_each(|next| drop(ui.label(format!("Next: {}", next.text))))
    });
    for job in story.casebook.jobs.iter().rev() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(if job.done.is_some() { theme::FADED } else { theme::PARCHMENT }, &job.title);
            place_link(ui, commands, &job.place, Visit::Spot(job.city, job.at.tile));
            widgets::note(ui, job.done.map_or("in hand".to_owned(), |date| format!("done on {date}")));
        });
    }
    if story.casebook.is_commissioned
        && widgets::button(ui, "Give up this commission", "The story's own job is taken up again.")
    {
        commands.write_message(Order(Action::Scheme(Scheme::Abandon)));
    }
    match story.casebook.to_come {
        0 => {}
        1 => widgets::note(ui, "One more job lies ahead."),
        more => widgets::note(ui, format!("{more} more jobs lie ahead.")),
    }
    if let Some(villain) = &story.villain {
        show_villain(ui, commands, villain, census);
    }
}

fn show_villain(ui: &mut egui::Ui, commands: &mut Commands, villain: &Magnate, census: &Census) {
    let Magnate { name, title, seat, has_fallen, levies, .. } = villain;
    widgets::section(ui, "The levy");
    let standing = if *has_fallen { "was" } else { "is" };
    ui.label(format!("{name} of {} {standing} {title}.", census.name(*seat)));
    for &(city, levy) in levies {
        ui.horizontal(|ui| {
            city_link(ui, commands, census, city);
            let (colour, rate) = match levy.percent {
                0 => (theme::SKY, "is free".to_owned()),
                percent => (theme::EMBER, format!("pays {percent}%")),
            };
            let explanation =
                format!("Of all that the town makes. It was {}%, and each job lowers it.", levy.was);
            ui.colored_label(colour, rate).on_hover_text(explanation);
            if levy.paid > 0 {
                widgets::note(ui, format!("({} coin taken so far)", number(levy.paid)));
            }
        });
    }
}

fn show_crew(
    ui: &mut egui::Ui,
    commands: &mut Commands,
    story: &StoryState,
    icons: &Icons,
    library: &Library,
) {
    if story.companions.is_empty() {
        ui.weak("Nobody has heard of you yet. Finish a job, and then try the tavern.");
    }
    for Companion { who, portrait, status, doing, cut, .. } in &story.companions {
        ui.horizontal(|ui| {
            icons.person(ui, &portrait.dress, portrait.look, 38.0);
            ui.vertical(|ui| {
                let colour = if *status == CrewStatus::ForHire { theme::FADED } else { theme::BRASS };
                ui.label(RichText::new(&portrait.name).color(colour))
                    .on_hover_text(&library.content.sidekicks[*who].description);
                ui.horizontal_wrapped(|ui| {
                    widgets::note(ui, format!("{doing}. Takes {cut}%."));
                    let (label, chosen) = match status {
                        CrewStatus::Hired => ("Part ways".to_owned(), Scheme::Dismiss(*who)),
                        CrewStatus::Jailed => {
                            (format!("Bail ({} coin)", library.content.story.bail), Scheme::Bail(*who))
                        }
                        CrewStatus::ForHire => return,
                    };
                    if ui.small_button(label).clicked() {
                        commands.write_message(Order(Action::Scheme(chosen)));
                    }
                });
            });
        });
    }
}

fn show_scenes(ui: &mut egui::Ui, commands: &mut Commands, story: &StoryState) {
    for thread in &story.casebook.threads {
        let text = format!("{}: {}", thread.title, thread.cast);
        let (played, scenes, cast) = (&thread.played, &thread.scenes, &thread.cast);
        let explanation = format!("{played} of {scenes} scenes. Another plays on each job with {cast}.");
        widgets::gauge(ui, thread.played as f32 / thread.scenes as f32, &text).on_hover_text(explanation);
    }
    for (place, title) in story.scenes.iter().enumerate().rev() {
        if ui.link(title).on_hover_text("Read it again").clicked() {
            commands.write_message(ReplayScene(place));
        }
    }
}
