//! Buying and selling at the market that the character stands in, and the fares to other cities.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use burgage_atlas::CityId;
use burgage_content::{Content, Id, schema::Good};
use burgage_sim::{Action, Character, Deal, Fare, Quote, Stalls, Ware};

use super::{Playing, Side, situation::Situation};
use crate::{
    game::{Following, Order},
    library::Library,
    map::Census,
    screen::Phase,
    ui::{Canvas, Column, Icons, ListBox, Value, theme, widgets},
};

/// The nearest cities that fares are listed for. Any other can be picked on the map.
const MOST_FARES: usize = 24;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_equals(Side::Market)
        .and_then(resource_changed::<Side>.or_eager(resource_changed::<Situation>));
    app.init_resource::<Fares>()
        .add_systems(Update, read_fares.in_set(Phase::Aim).in_set(Playing).run_if(is_stale))
        .add_systems(EguiPrimaryContextPass, show_market.in_set(Side::Market));
}

#[derive(Resource, Default)]
struct Fares(Vec<(CityId, Fare)>);

fn read_fares(world: &mut World) {
    let (atlas, here) =
        (world.resource::<burgage_sim::Geography>().atlas(), world.resource::<Character>().tile);
    let mut cities: Vec<_> = atlas.city_ids().collect();
    cities.sort_by_key(|&city| atlas.site(city).centre.centre().distance(here.centre()) as u32);
    cities.retain(|&city| !atlas.site(city).grounds().contains(here.cell()));
    let fares = cities
        .into_iter()
        .take(MOST_FARES)
        .filter_map(|city| Some((city, burgage_sim::fare(world, city).ok()?)));
    world.insert_resource(Fares(fares.collect()));
}

#[derive(Default)]
struct Picks {
    shows_fares: bool,
    good: Option<Id<Good>>,
    city: Option<CityId>,
}

fn show_market(
    mut commands: Commands,
    mut canvas: ResMut<Canvas>,
    mut side: ResMut<Side>,
    character: Res<Character>,
    situation: Res<Situation>,
    fares: Res<Fares>,
    census: Res<Census>,
    library: Res<Library>,
    icons: Res<Icons>,
    mut picks: Local<Picks>,
) {
    let title = situation
        .stalls
        .as_ref()
        .map_or("Travel".to_owned(), |stalls| format!("{} market", census.name(stalls.city)));
    let (mut page, mut action) = (*side, None);
    page.show(&mut canvas, &title, |ui| {
        match &situation.stalls {
            Some(_) => drop(ui.horizontal(|ui| {
                ui.selectable_value(&mut picks.shows_fares, false, "Goods");
                ui.selectable_value(&mut picks.shows_fares, true, "Carts and ships");
            })),
            None => widgets::note(ui, "To buy and sell, go to the square in the middle of a town."),
        }
        action = match situation.stalls.as_ref().filter(|_| !picks.shows_fares) {
            Some(stalls) => show_goods(ui, stalls, &mut picks.good, &character, &icons, &library.content),
            None => show_fares(ui, &fares.0, &mut picks.city, &character, &census),
        };
    });
    side.set_if_neq(page);
    if let Some(action) = action {
        commands.write_message(Order(action));
        commands.insert_resource(Following::Character);
    }
}

fn foot<R>(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui) -> Option<R>) -> Option<R> {
    let mut result = None;
    let panel = egui::Panel::bottom("deal").frame(egui::Frame::NONE).show_separator_line(false);
    panel.show(ui, |ui| widgets::inset(ui, |ui| result = draw(ui)));
    result
}

fn show_goods(
    ui: &mut egui::Ui,
    stalls: &Stalls,
    picked: &mut Option<Id<Good>>,
    character: &Character,
    icons: &Icons,
    content: &Content,
) -> Option<Action> {
    let held = |quote: &Quote| character.pack.count(Ware::Good(quote.good));
    let usual = |quote: &Quote| f32::from(content.goods[quote.good].price.get());
    let mut selected = stalls.quotes.iter().position(|quote| Some(quote.good) == *picked);
    let deal = foot(ui, |ui| {
        let Some(quote) = selected.map(|index| &stalls.quotes[index]) else {
            ui.small("Pick a good. Buy where it is cheap (blue), and sell where it is dear (orange).");
            return None;
        };
        ui.colored_label(theme::BRASS, &content.goods[quote.good].name);
        let room = character.room_for(Ware::Good(quote.good), content);
        ui.small(format!(
            "Usually {} coin. {} for sale, and you have room for {room}.",
            usual(quote),
            widgets::grouped(quote.stock)
        ));
        let mut row = |verb: &str, is_possible: bool, deal: fn(Id<Good>, u32) -> Deal| {
            let counts = [("1", 1), ("10", 10), ("all you can", u32::MAX)].into_iter();
            ui.horizontal(|ui| {
                let clicked = counts.filter(|(text, _)| {
                    ui.add_enabled(is_possible, egui::Button::new(format!("{verb} {text}"))).clicked()
                });
                clicked.last().map(|(_, count)| deal(quote.good, count))
            })
            .inner
        };
        row("Buy", quote.stock > 0, Deal::Buy).or(row("Sell", held(quote) > 0, Deal::Sell))
    });
    let name = Column::new("Good", |quote: &Quote| Value::text(&content.goods[quote.good].name)).drawn(
        |ui, quote| {
            icons.good(ui, quote.good);
            ui.colored_label(
                if quote.stock > 0 { theme::PARCHMENT } else { theme::FADED },
                &content.goods[quote.good].name,
            );
        },
    );
    let dearness = |quote: &Quote| (quote.ask + quote.bid) / 2.0 / usual(quote);
    let against_usual = Column::new("Price", |quote: &Quote| Value::share(dearness(quote))).coloured(
        |quote| match dearness(quote) {
            ..0.8 => theme::SKY,
            ..1.25 => theme::PARCHMENT,
            _ => theme::EMBER,
        },
    );
    let list = ListBox::new("stalls", &stalls.quotes)
        .column(name)
        .column(
            Column::new("Buy", |quote: &Quote| Value::amount(quote.ask))
                .width(36.0)
                .explained("For the next one. Each that you buy raises it, and charm lowers it."),
        )
        .column(
            Column::new("Sell", |quote: &Quote| Value::amount(quote.bid))
                .width(36.0)
                .explained("For the next one. Each that you sell lowers it, and charm raises it."),
        )
        .column(
            against_usual.width(44.0).explained("Against the usual price. It rises as the city runs short."),
        )
        .column(Column::new("Yours", |quote: &Quote| Value::count(held(quote))).width(40.0));
    list.select(ui, &mut selected);
    *picked = selected.map(|index| stalls.quotes[index].good);
    deal.map(Action::Deal)
}

fn show_fares(
    ui: &mut egui::Ui,
    fares: &[(CityId, Fare)],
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
        let is_short = fare.coin > character.pack.purse;
        widgets::trouble(
            ui,
            is_short.then_some("You cannot pay, so you would work your passage and take twice as long."),
        );
        let text = format!("{} to {}", if fare.is_by_sea { "Sail" } else { "Ride" }, census.name(city));
        ui.add(widgets::main_button(&text)).clicked().then_some(Action::Travel(city))
    });
    type Row = (CityId, Fare);
    let list = ListBox::new("fares", fares)
        .column(Column::new("To", |&(city, _): &Row| Value::text(census.name(city))))
        .column(
            Column::new("By", |(_, fare): &Row| Value::text(if fare.is_by_sea { "ship" } else { "cart" }))
                .width(40.0),
        )
        .column(
            Column::new("Days", |(_, fare): &Row| Value::amount(fare.days))
                .width(40.0)
                .explained("Better roads are quicker."),
        )
        .column(
            Column::new("Fare", |(_, fare): &Row| Value::count(fare.coin as i64))
                .width(40.0)
                .explained("In coin, by the day."),
        );
    list.select(ui, &mut selected);
    *picked = selected.map(|index| fares[index].0);
    action
}
