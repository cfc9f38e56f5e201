//! The journal's dictionary: one culture's words, sayings and town names.

use burgage_atlas::CultureId;
use burgage_grid::Seed;
use burgage_language::{Language, Name, Named};

use super::{JournalBox, Page, side_by_side};
use crate::{
    map::{Selection, Shown, Visit, with_meaning},
    prelude::*,
    ui::{AddUi, Column, ListBox, Value, widgets},
};

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Page::Dictionary, show_dictionary);
}

/// The entries of the open language, cached because they are slow to generate.
struct Open {
    world: Seed,
    culture: CultureId,
    entries: Vec<(Name, &'static str)>,
}

fn entries(language: &Language, content: &Content) -> Vec<(Name, &'static str)> {
    let words = language.dictionary(content).into_iter().map(|word| {
        let part = if word.text.starts_with('-') { "ending" } else { "word" };
        (word, part)
    });
    let kinds = [(Named::Greeting, "greeting"), (Named::Farewell, "farewell"), (Named::Oath, "oath")];
    let sayings =
        kinds.map(|(what, kind)| language.sayings(content, what).into_iter().map(move |it| (it, kind)));
    sayings.into_iter().flatten().chain(words).collect()
}

fn show_dictionary(
    mut frame: JournalBox,
    shown: Shown,
    selection: Res<Selection>,
    character: Option<Res<Character>>,
    mut open: Local<Option<Open>>,
) {
    let atlas = shown.atlas();
    let read = |culture: CultureId| Open {
        world: atlas.seed,
        culture,
        entries: entries(&atlas.cultures[culture.index()].language, &shown.content),
    };
    open.take_if(|open| open.world != atlas.seed || open.culture.index() >= atlas.cultures.len());
    let open = open.get_or_insert_with(|| {
        let city = selection.city().or_else(|| shown.town_at(character.as_ref()?.tile));
        read(city.map_or_else(CultureId::default, |city| atlas.site(city).culture))
    });
    let mut culture = open.culture;
    let towns: Vec<_> = atlas.city_ids().filter(|&city| atlas.site(city).culture == culture).collect();
    frame.show(Page::Dictionary, |ui, commands| {
        let words = |ui: &mut egui::Ui| {
            ListBox::new("words", &open.entries)
                .column(Column::new("In their tongue", |(word, _): &(Name, &str)| Value::text(&word.text)))
                .column(Column::new("In English", |(word, _): &(Name, &str)| Value::text(&word.meaning)))
                .sorted_by(Column::new("Kind", |(_, kind): &(Name, &str)| Value::text(kind)).width(70.0))
                .show(ui)
        };
        side_by_side(ui, 0.58, words, |ui, _| {
            ui.horizontal(|ui| {
                ui.weak("The language of the");
                let cultures = (0..).map(CultureId).take(atlas.cultures.len());
                widgets::pick(ui, "people", &mut culture, cultures, |id| {
                    with_meaning(&atlas.cultures[id.index()].name)
                });
            });
            let picked = ListBox::new("towns", &towns)
                .column(Column::new("Town", |&city: &CityId| Value::text(&atlas.site(city).name.text)))
                .column(Column::new("Meaning", |&city: &CityId| Value::text(&atlas.site(city).name.meaning)))
                .without_stepping()
                .show(ui);
            if let Some(row) = picked {
                commands.write_message(Visit::Town(towns[row]));
            }
        });
    });
    if culture != open.culture {
        *open = read(culture);
    }
}
