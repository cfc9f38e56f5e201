//! The table of past events and their causes. A click on a row goes to the place.

use burgage_sim::{Category, Economy, Event, EventId, History, ReadEconomy, Telling};

use super::drawer::{self, Drawer};
use crate::{
    map::{Census, Selection, Visit},
    prelude::*,
    scene::event_icon,
    ui::{AddUi, Canvas, Column, ListBox, Value, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Drawer::Chronicle, show_chronicle);
}

#[derive(Default)]
struct Choices {
    only_selected_city: bool,
    with_harvests: bool,
    only_milestones: bool,
    picked: Option<EventId>,
}

/// Harvests are hidden by default, since every town has one every year.
pub(super) fn is_harvest(event: &Event) -> bool {
    matches!(event.category(), Category::GoodHarvest | Category::BadHarvest)
}

fn is_milestone(event: &Event) -> bool {
    use Category::*;
    matches!(event.category(), Founded | Ruin | Invention | GreatWork | Calling | Wonder)
}

fn show_chronicle(
    mut canvas: ResMut<Canvas>,
    history: Res<History>,
    economy: Economy,
    census: Res<Census>,
    selection: Res<Selection>,
    mut choices: Local<Choices>,
    mut visits: MessageWriter<Visit>,
) {
    drawer::show(&mut canvas, |ui| {
        ui.horizontal(|ui| {
            ui.checkbox(&mut choices.with_harvests, "Harvests too");
            ui.checkbox(&mut choices.only_milestones, "Only milestones")
                .on_hover_text("Inventions, great works, and the birth, fame and death of towns.");
            if let Some(city) = selection.city() {
                ui.checkbox(&mut choices.only_selected_city, format!("Only {}", census.name(city)));
            }
        });
        let city = selection.city().filter(|_| choices.only_selected_city);
        let is_listed = |event: &&Event| {
            city.is_none_or(|city| event.city() == city)
                && (choices.with_harvests || !is_harvest(event))
                && (!choices.only_milestones || is_milestone(event))
        };
        let events: Vec<_> = history.chronicle().rev().filter(is_listed).collect();

        let date = Column::new("Date", |event: &&Event| {
            Value::Number(event.turn().into(), Date(event.turn()).to_string())
        });
        let kind = Column::new("Event", |event: &&Event| Value::text(event.category().label()));
        let kind = kind.drawn(|ui, event| {
            let (sign, colour) = event_icon(event.category());
            ui.colored_label(colour, format!("{sign} {}", event.category().label()));
        });
        let told = |event: &&Event| {
            let Telling { text, reason } = economy.wording().tell(event);
            format!("{text} {reason}")
        };
        let story = Column::new("What happened, and why", |event| Value::text(told(event)))
            .tooltip(told)
            .drawn(|ui, event| {
                let Telling { text, reason } = economy.wording().tell(event);
                ui.add(widgets::one_line(text));
                ui.add(widgets::one_line(RichText::new(reason).color(theme::FADED)));
            });
        let picked = ListBox::new("events", &events)
            .sorted_by(date.width(134.0))
            .column(kind.width(118.0))
            .column(story)
            .selected(events.iter().position(|&event| Some(event.id) == choices.picked))
            .show(ui);
        if let Some(event) = picked.map(|row| events[row]) {
            visits.write(Visit::Spot(event.city(), event.at));
            choices.picked = Some(event.id);
        }
    });
}
