//! The fares to other towns.

use burgage_sim::{Carriage, Fare};

use super::market::foot;
use crate::{
    map::Census,
    prelude::*,
    ui::{Column, ListBox, Value, widgets},
};

/// Fares are listed for this many of the nearest cities.
const MOST_FARES: usize = 24;

type Row = (CityId, Fare);

pub(super) fn nearest(world: &World) -> Vec<Row> {
    let atlas = world.resource::<burgage_sim::Geography>().atlas();
    let here = world.resource::<Character>().tile;
    let mut cities: Vec<_> = atlas.city_ids().collect();
    cities.sort_by_key(|&city| atlas.site(city).centre.centre().distance(here.centre()) as u32);
    cities.retain(|&city| !atlas.site(city).grounds().contains(here.cell()));
    cities.truncate(MOST_FARES);
    cities.into_iter().filter_map(|city| Some((city, burgage_sim::fare(world, city).ok()?))).collect()
}

fn vehicle(fare: &Fare) -> &'static str {
    match fare.carriage {
        Carriage::OnFoot => "foot",
        _ if fare.is_by_sea => "ship",
        _ => "cart",
    }
}

pub(crate) fn describe_fare(ui: &mut egui::Ui, fare: &Fare) {
    let Fare { days, coin, toll, .. } = *fare;
    let toll = if toll > 0 { format!(" A border on the way takes {toll} more.") } else { String::new() };
    ui.small(match fare.carriage {
        Carriage::Hired => format!("{days:.1} days by {}, for {coin} coin.{toll}", vehicle(fare)),
        Carriage::OwnCart => format!("{days:.1} days in your own cart.{toll}"),
        Carriage::Smuggled => format!(
            "You are wanted here, so a carter asks {coin} coin to hide you. Or walk out of the town first."
        ),
        Carriage::OnFoot => format!("No carter will take you, so it is {days:.1} days on foot.{toll}"),
    });
    widgets::warning(
        ui,
        fare.is_besieged
            .then_some("The town is under siege: no load comes or goes, and any gate has a sentry."),
    );
    widgets::warning(ui, fare.has_outlaws.then_some("Outlaws hold a part of the way, and may rob you."));
}

pub(super) fn show(
    ui: &mut egui::Ui,
    fares: &[Row],
    picked: &mut Option<CityId>,
    character: &Character,
    census: &Census,
) -> Option<Action> {
    let mut selected = fares.iter().position(|&(city, _)| Some(city) == *picked);
    let action = foot(ui, |ui| {
        let Some((city, fare)) = selected.map(|index| fares[index]) else {
            ui.small("Pick a city. The days of the journey pass at once.");
            return None;
        };
        describe_fare(ui, &fare);
        let is_short = fare.carriage == Carriage::Hired && fare.coin > character.pack.purse;
        let warning = "You cannot pay, so you would work your passage and take twice as long.";
        widgets::warning(ui, is_short.then_some(warning));
        let text = format!("Go to {}", census.name(city));
        ui.add(widgets::main_button(&text)).clicked().then_some(Action::Travel(city))
    });
    let days = |(_, fare): &Row| Value::rate(fare.days);
    let price = |(_, fare): &Row| Value::count((fare.coin + fare.toll) as i64);
    let list = ListBox::new("fares", fares)
        .column(Column::new("To", |&(city, _): &Row| Value::text(census.name(city))))
        .column(Column::new("By", |(_, fare): &Row| Value::text(vehicle(fare))).width(40.0))
        .column(Column::fixed("Days", 40.0, "Better roads are quicker.", days))
        .column(Column::fixed("Fare", 40.0, "In coin, with any toll.", price));
    list.select(ui, &mut selected);
    *picked = selected.map(|index| fares[index].0);
    action
}
