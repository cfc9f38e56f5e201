//! A sortable table of all cities.

use burgage_sim::CitySummary;

use super::{
    drawer::{self, Drawer},
    explanation,
};
use crate::{
    map::{Census, Selection, Shown, Visit, with_meaning},
    prelude::*,
    ui::{AddUi, Canvas, Column, ListBox, Value, theme},
};

/// A narrower drawer leaves out the columns of words.
const ROOM_FOR_WORDS: f32 = 800.0;

pub(super) fn plugin(app: &mut App) {
    app.add_ui(Drawer::Cities, show_city_table);
}

fn show_city_table(
    mut canvas: ResMut<Canvas>,
    census: Res<Census>,
    shown: Shown,
    selection: Res<Selection>,
    mut visits: MessageWriter<Visit>,
) {
    let exports = |city: &CitySummary| {
        let names: Vec<_> =
            city.specialities.iter().map(|&good| shown.content.goods[good].name.as_str()).collect();
        capitalised(&names.join(", ").to_lowercase())
    };
    let doing = |city: &CitySummary| city.blocker.clone().unwrap_or_else(|| city.plan.clone());
    let figure =
        |title, width, why, value: fn(&CitySummary) -> Value| Column::fixed(title, width, why, value);

    drawer::show(&mut canvas, |ui| {
        let name = Column::new("City", |city: &CitySummary| Value::text(&city.name))
            .tooltip(|city| with_meaning(&shown.atlas().site(city.id).name))
            .coloured(|_| theme::BRASS);
        let rank = Column::new("Size", |city: &CitySummary| {
            Value::Number(city.rank as u8 as f64, city.rank.name().to_owned())
        })
        .drawn(|ui, city| drop(ui.label(city.rank.name())));
        let has_room = ui.available_width() > ROOM_FOR_WORDS;
        let mut table = ListBox::new("cities", &census)
            .column(if has_room { name.width(100.0) } else { name })
            .column(rank.width(52.0).explained("Follows the number of people."))
            .sorted_by(figure("People", 48.0, explanation::PEOPLE, |city| Value::count(city.population)))
            .column(figure("Growth", 46.0, explanation::GROWTH, |city| Value::signed(city.growth)))
            .column(figure("Buildings", 56.0, explanation::BUILDINGS, |city| Value::count(city.buildings)))
            .column(figure("Coin", 68.0, explanation::COIN, |city| Value::count(city.coin as i64)))
            .column(figure("Prosperity", 60.0, explanation::PROSPERITY, |city| Value::share(city.prosperity)))
            .column(figure("Trade", 46.0, explanation::TRADE, |city| Value::count(city.trade as i64)));
        if has_room {
            let now = Column::new("Now", |city| Value::text(doing(city)))
                .tooltip(doing)
                .coloured(|city| if city.blocker.is_some() { theme::EMBER } else { theme::PARCHMENT });
            let sells =
                Column::new("Exports", |city: &CitySummary| Value::text(exports(city))).tooltip(exports);
            let calling = |city: &CitySummary| city.calling.map_or("", |it| &shown.content.callings[it].name);
            let known_as = Column::new("Known as", move |city| Value::text(capitalised(calling(city))));
            table = table.column(known_as.width(88.0)).column(sells).column(now);
        }
        let picked = table.selected(selection.city().map(|city| city.index())).show(ui);
        visits.write_batch(picked.map(|row| Visit::Town(census[row].id)));
    });
}
