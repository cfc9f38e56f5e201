//! Buying and selling at the market that the character stands in, and the fares to other cities.

use burgage_content::{Id, schema::Good};
use burgage_sim::{Deal, Fare, Quote, Stalls};

use super::{SideBox, SidePanel, surroundings::Surroundings};
use crate::{
    game::{Order, Playing},
    library::Library,
    map::{Census, Following},
    prelude::*,
    screen::Phase,
    ui::{AddUi, Column, Icons, ListBox, Value, theme, widgets},
};

/// Fares are listed for this many of the nearest cities.
const MOST_FARES: usize = 24;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_equals(SidePanel::Market)
        .and_then(resource_changed::<SidePanel>.or_eager(resource_changed::<Surroundings>));
    app.init_resource::<Fares>()
        .add_systems(Update, read_fares.in_set(Phase::Camera).in_set(Playing).run_if(is_stale))
        .add_ui(SidePanel::Market, show_market);
}

#[derive(Resource, Default)]
struct Fares(Vec<(CityId, Fare)>);

fn read_fares(world: &mut World) {
    let atlas = world.resource::<burgage_sim::Geography>().atlas();
    let here = world.resource::<Character>().tile;
    let mut cities: Vec<_> = atlas.city_ids().collect();
    cities.sort_by_key(|&city| atlas.site(city).centre.centre().distance(here.centre()) as u32);
    cities.retain(|&city| !atlas.site(city).grounds().contains(here.cell()));
    cities.truncate(MOST_FARES);
    let fares = cities.into_iter().filter_map(|city| Some((city, burgage_sim::fare(world, city).ok()?)));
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
    mut side: SideBox,
    character: Res<Character>,
    nearby: Res<Surroundings>,
    fares: Res<Fares>,
    census: Res<Census>,
    library: Res<Library>,
    icons: Res<Icons>,
    mut picks: Local<Picks>,
) {
    let market = nearby.stalls.as_ref().map(|stalls| format!("{} market", census.name(stalls.city)));
    side.show(market.as_deref().unwrap_or("Travel"), |ui| {
        match &nearby.stalls {
            Some(_) => drop(ui.horizontal(|ui| {
                ui.selectable_value(&mut picks.shows_fares, false, "Goods");
                ui.selectable_value(&mut picks.shows_fares, true, "Carts and ships");
            })),
            None => widgets::note(ui, "To buy and sell, go to the square in the middle of a town."),
        }
        let action = match nearby.stalls.as_ref().filter(|_| !picks.shows_fares) {
            Some(stalls) => show_goods(ui, stalls, &mut picks.good, &character, &icons, &library.content),
            None => show_fares(ui, &fares.0, &mut picks.city, &character, &census),
        };
        if let Some(action) = action {
            commands.write_message(Order(action));
            commands.insert_resource(Following::Character);
        }
    });
}

fn foot<R>(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui) -> Option<R>) -> Option<R> {
    widgets::footer("deal").show(ui, |ui| widgets::inset(ui, draw)).inner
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
        let (price, stock) = (usual(quote), number(quote.stock));
        ui.small(format!("Usually {price} coin. {stock} for sale, and you have room for {room}."));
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
    let name = |quote: &Quote| content.goods[quote.good].name.as_str();
    let good = Column::new("Good", |quote: &Quote| Value::text(name(quote))).drawn(|ui, quote| {
        icons.good(ui, quote.good);
        ui.colored_label(if quote.stock > 0 { theme::PARCHMENT } else { theme::FADED }, name(quote));
    });
    let dearness = |quote: &Quote| (quote.ask + quote.bid) / 2.0 / usual(quote);
    let against_usual = Column::new("Price", |quote: &Quote| Value::share(dearness(quote)))
        .coloured(|quote| theme::price_colour(dearness(quote)))
        .explained("Against the usual price. It rises as the city runs short.");
    let buying = "For the next one. Each that you buy raises it, and charm lowers it.";
    let selling = "For the next one. Each that you sell lowers it, and charm raises it.";
    let list = ListBox::new("stalls", &stalls.quotes)
        .column(good)
        .column(Column::fixed("Buy", 36.0, buying, |quote: &Quote| Value::rate(quote.ask)))
        .column(Column::fixed("Sell", 36.0, selling, |quote: &Quote| Value::rate(quote.bid)))
        .column(against_usual.width(44.0))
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
        let warning = "You cannot pay, so you would work your passage and take twice as long.";
        widgets::warning(ui, is_short.then_some(warning));
        let text = format!("{} to {}", if fare.is_by_sea { "Sail" } else { "Ride" }, census.name(city));
        ui.add(widgets::main_button(&text)).clicked().then_some(Action::Travel(city))
    });
    type Row = (CityId, Fare);
    let vehicle = |(_, fare): &Row| Value::text(if fare.is_by_sea { "ship" } else { "cart" });
    let days = |(_, fare): &Row| Value::rate(fare.days);
    let price = |(_, fare): &Row| Value::count(fare.coin as i64);
    let list = ListBox::new("fares", fares)
        .column(Column::new("To", |&(city, _): &Row| Value::text(census.name(city))))
        .column(Column::new("By", vehicle).width(40.0))
        .column(Column::fixed("Days", 40.0, "Better roads are quicker.", days))
        .column(Column::fixed("Fare", 40.0, "In coin, by the day.", price));
    list.select(ui, &mut selected);
    *picked = selected.map(|index| fares[index].0);
    action
}
