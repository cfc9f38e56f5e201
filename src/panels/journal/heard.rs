//! The journal's list of overheard conversations, with the selected one in full.

use burgage_sim::{Heard, Journal};

use super::{JournalBox, Page, side_by_side};
use crate::{
    map::{Census, Visit, with_meaning},
    prelude::*,
    ui::{AddUi, Column, ListBox, Value, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Page::Heard, show_heard);
}

fn show_heard(
    mut frame: JournalBox,
    journal: Res<Journal>,
    census: Res<Census>,
    character: Option<Res<Character>>,
    mut picked: Local<Option<u64>>,
) {
    frame.show(Page::Heard, |ui, commands| {
        let entries = journal.entries();
        let Some(latest) = entries.len().checked_sub(1) else {
            ui.weak(match character {
                Some(_) => "Nothing yet. Stand near two townsfolk, in the market or an inn, and listen.",
                None => "Only a character can overhear what townsfolk say.",
            });
            return;
        };
        let open = entries.iter().position(|heard| Some(heard.number) == *picked).unwrap_or(latest);
        let list = |ui: &mut egui::Ui| {
            let date =
                Column::new("Date", |it: &Heard| Value::Number(it.number as f64, it.when.date().to_string()));
            let town = Column::new("About", |it: &Heard| Value::text(census.name(it.conversation.city)));
            let gist = Column::new("What was said", |it: &Heard| Value::text(&it.conversation.gist));
            let list =
                ListBox::new("conversations", entries).sorted_by(date.width(126.0)).column(town.width(78.0));
            list.column(gist.tooltip(|it| it.conversation.gist.clone())).selected(Some(open)).show(ui)
        };
        side_by_side(ui, 0.58, list, |ui, row| {
            *picked = row.map(|row| entries[row].number).or(*picked);
            show_in_full(ui, commands, &entries[open], &census);
        });
    });
}

fn show_in_full(ui: &mut egui::Ui, commands: &mut Commands, heard: &Heard, census: &Census) {
    let conversation = &heard.conversation;
    ui.horizontal(|ui| {
        let place = heard
            .speakers
            .map_or(String::new(), |[(person, _), _]| format!(", in {}", census.name(person.city)));
        widgets::note(ui, format!("{}, {}{place}", heard.when.date(), heard.when.time_of_day()));
        if widgets::at_right(ui, |ui| ui.link("Show on the map")).clicked() {
            commands.write_message(Visit::Spot(conversation.city, conversation.at));
        }
    });
    egui::ScrollArea::vertical().id_salt(heard.number).auto_shrink(false).show(ui, |ui| {
        widgets::inset(ui, |ui| {
            for (line, colour) in
                conversation.lines.iter().zip([theme::BRASS, theme::SKY].into_iter().cycle())
            {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().interact_size.y = 0.0;
                    ui.label(RichText::new(format!("{}:", line.speaker)).color(colour));
                    ui.label(&line.text);
                });
            }
            conversation.glossary.iter().for_each(|saying| widgets::note(ui, with_meaning(saying)));
        });
    });
}
