//! The market that the character stands in: its goods, its fares and the property that is for sale.

use burgage_content::{Id, schema::Good};
use burgage_sim::{Deal, Fare, Lead, Listing, Quote, Stalls};
use burgage_text::so_many;

use super::{SideBox, SidePanel, fares, surroundings::Surroundings};
use crate::{
    game::{Order, Playing},
    library::Library,
    map::{Census, Following},
    prelude::*,
    screen::Phase,
    ui::{AddUi, Column, Icons, ListBox, Value, theme, widgets},
};

/// A price elsewhere must be this many times the price here to leave a profit, after a dealer's share.
const WORTH_CARRYING: f32 = 1.35;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_equals(SidePanel::Market)
        .and_then(resource_changed::<SidePanel>.or_eager(resource_changed::<Surroundings>));
    app.init_resource::<Boards>()
        .add_systems(Update, read_boards.in_set(Phase::Camera).in_set(Playing).run_if(is_stale))
        .add_ui(SidePanel::Market, show_market);
}

#[derive(Resource, Default)]
struct Boards {
    fares: Vec<(CityId, Fare)>,
    listings: Vec<Listing>,
}

fn read_boards(world: &mut World) {
    world.insert_resource(Boards { fares: fares::nearest(world), listings: burgage_sim::for_sale(world) });
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Goods,
    Fares,
    Property,
}

#[derive(Default)]
struct Picks {
    tab: Tab,
    good: Option<Id<Good>>,
    city: Option<CityId>,
}

fn show_market(
    mut commands: Commands,
    mut side: SideBox,
    character: Res<Character>,
    nearby: Res<Surroundings>,
    boards: Res<Boards>,
    census: Res<Census>,
    library: Res<Library>,
    icons: Res<Icons>,
    mut picks: Local<Picks>,
) {
    let market = nearby.stalls.as_ref().map(|stalls| format!("{} market", census.name(stalls.city)));
    side.show(market.as_deref().unwrap_or("Travel"), |ui| {
        match &nearby.stalls {
            Some(_) => drop(ui.horizontal(|ui| {
                for (tab, name) in
                    [(Tab::Goods, "Goods"), (Tab::Fares, "Carts and ships"), (Tab::Property, "Property")]
                {
                    ui.selectable_value(&mut picks.tab, tab, name);
                }
            })),
            None => widgets::note(ui, "To buy and sell, go to the square in the middle of a town."),
        }
        let action = match (&nearby.stalls, picks.tab) {
            (Some(stalls), Tab::Goods) => {
                show_goods(ui, stalls, &mut picks.good, &character, &icons, &census, &library.content)
            }
            (Some(_), Tab::Property) => show_property(ui, &boards.listings, character.pack.purse),
            _ => fares::show(ui, &boards.fares, &mut picks.city, &character, &census),
        };
        if let Some(action) = action {
            commands.write_message(Order(action));
            commands.insert_resource(Following::Character);
        }
    });
}

pub(super) fn foot<R>(ui: &mut egui::Ui, draw: impl FnOnce(&mut egui::Ui) -> Option<R>) -> Option<R> {
    widgets::footer("deal").show(ui, |ui| widgets::inset(ui, draw)).inner
}

fn show_goods(
    ui: &mut egui::Ui,
    stalls: &Stalls,
    picked: &mut Option<Id<Good>>,
    character: &Character,
    icons: &Icons,
    census: &Census,
    content: &Content,
) -> Option<Action> {
    let held = |quote: &Quote| character.pack.count(Ware::Good(quote.good));
    let usual = |quote: &Quote| f32::from(content.goods[quote.good].price.get());
    let mut selected = stalls.quotes.iter().position(|quote| Some(quote.good) == *picked);
    let deal = foot(ui, |ui| {
        let Some(quote) = selected.map(|index| &stalls.quotes[index]) else {
            ui.small("Pick a good. \u{201c}Best\u{201d} is the highest price that you know of in another town. Working people and travellers know of more.");
            return None;
        };
        ui.colored_label(theme::BRASS, &content.goods[quote.good].name);
        let room = character.room_for(Ware::Good(quote.good), content);
        let (price, stock) = (usual(quote), number(quote.stock));
        ui.small(format!("Usually {price} coin. {stock} for sale, and you have room for {room}."));
        ui.small(describe_lead(quote.best, census));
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
    let best = |quote: &Quote| quote.best.map_or(Value::text(""), |lead| Value::rate(lead.price));
    let pays = |quote: &Quote| {
        quote.stock > 0 && quote.best.is_some_and(|lead| lead.price > WORTH_CARRYING * quote.ask)
    };
    let best = Column::fixed(
        "Best",
        36.0,
        "The highest price that you know of elsewhere. It is bright where it would pay.",
        best,
    )
    .coloured(|quote| if pays(quote) { theme::BRASS } else { theme::FADED })
    .tooltip(|quote| describe_lead(quote.best, census));
    let buying = "For the next one. Each that you buy raises it, and charm lowers it. Blue is cheaper than usual, and orange dearer.";
    let selling = "For the next one. Each that you sell lowers it, and charm raises it.";
    let list = ListBox::new("stalls", &stalls.quotes)
        .column(good)
        .column(
            Column::fixed("Buy", 36.0, buying, |quote: &Quote| Value::rate(quote.ask))
                .coloured(|quote| theme::price_colour(dearness(quote))),
        )
        .column(Column::fixed("Sell", 36.0, selling, |quote: &Quote| Value::rate(quote.bid)))
        .column(best)
        .column(Column::new("Yours", |quote: &Quote| Value::count(held(quote))).width(40.0));
    list.select(ui, &mut selected);
    *picked = selected.map(|index| stalls.quotes[index].good);
    deal.map(Action::Deal)
}

fn describe_lead(lead: Option<Lead>, census: &Census) -> String {
    let Some(Lead { city, price, days_old }) = lead else {
        return "You know of no price for it elsewhere.".to_owned();
    };
    let age = if days_old == 0 { "today".to_owned() } else { format!("{} ago", so_many(days_old, "day")) };
    format!("It fetched {price:.1} in {} {age}.", census.name(city))
}

fn show_property(ui: &mut egui::Ui, listings: &[Listing], purse: u64) -> Option<Action> {
    let show = |ui: &mut egui::Ui, listing: &Listing| {
        ui.colored_label(theme::BRASS, &listing.name);
        ui.small(&listing.note);
        let buy = egui::Button::new(format!("Buy for {} coin", number(listing.price)));
        ui.add_enabled(listing.price <= purse, buy).clicked()
    };
    let bought = egui::ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| listings.iter().filter(|listing| widgets::inset(ui, |ui| show(ui, listing))).last());
    bought.inner.map(|listing| Action::Deal(listing.deal))
}
