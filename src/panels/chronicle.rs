//! The table of past events and their causes. A click on a row opens it in the book.

use burgage_sim::{Economy, Event, History, Importance, ReadEconomy, Telling};

use super::drawer::{self, Drawer};
use crate::{
    map::{Census, Selection},
    prelude::*,
    ui::{AddUi, Canvas, Column, Icons, ListBox, Value, theme, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Drawer::Chronicle, show_chronicle);
}

struct Choices {
    only_selected_city: bool,
    least: Importance,
}

impl Default for Choices {
    fn default() -> Self {
        Self { only_selected_city: false, least: Importance::Notable }
    }
}

const LEVELS: [(Importance, &str); 3] = [
    (Importance::Momentous, "Turning points"),
    (Importance::Notable, "Notable events"),
    (Importance::Trifling, "Everything"),
];

fn show_chronicle(
    mut canvas: ResMut<Canvas>,
    history: Res<History>,
    economy: Economy,
    census: Res<Census>,
    icons: Res<Icons>,
    mut selection: ResMut<Selection>,
    mut choices: Local<Choices>,
) {
    drawer::show(&mut canvas, |ui| {
        ui.horizontal(|ui| {
            LEVELS
                .into_iter()
                .for_each(|(level, name)| drop(ui.selectable_value(&mut choices.least, level, name)));
            if let Some(city) = selection.city() {
                ui.checkbox(&mut choices.only_selected_city, format!("Only {}", census.name(city)));
            }
        });
        let city = selection.city().filter(|_| choices.only_selected_city);
        let is_listed = |event: &&Event| {
            city.is_none_or(|city| event.city() == city) && event.importance() >= choices.least
        };
        let events: Vec<_> = history.chronicle().rev().filter(is_listed).collect();

        let date = Column::new("Date", |event: &&Event| {
            Value::Number(event.turn().into(), Date(event.turn()).to_string())
        });
        let kind = Column::new("Event", |event: &&Event| Value::text(event.category().label()));
        let kind = kind.drawn(|ui, event| {
            ui.add(icons.image(event.category().icon()));
            ui.label(event.category().label());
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
            .column(kind.width(150.0))
            .column(story)
            .selected(events.iter().position(|&event| *selection == Selection::Event(event.id)))
            .show(ui);
        if let Some(event) = picked.map(|row| events[row]) {
            *selection = Selection::Event(event.id);
        }
    });
}
