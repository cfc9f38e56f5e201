//! The prices that the character has seen or heard, the rivals who follow their trade, and what rots in the pack.

use std::collections::BTreeMap;

use burgage_content::{IdMap, schema::Good};
use burgage_economy::{Ledger, send_rival_load};
use burgage_folk::{Hearsay, heard_prices};
use burgage_history::DAYS_PER_WEEK;

use crate::{
    character::{Character, city_at, is_lived_in},
    notices::Notices,
    pack::Ware,
    prelude::*,
};

/// A price is forgotten after this many days.
const REMEMBERED: u32 = 180;
/// Rivals work a trade for this many days after the character last did.
const RIVALRY: u32 = 360;
/// Goods rot this many times as fast in a pack as in a store.
const JOLTING: f32 = 2.0;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PriceBook {
    #[serde(with = "burgage_grid::pairs")]
    pages: BTreeMap<CityId, Page>,
    /// Where each good was last bought.
    sources: BTreeMap<Id<Good>, CityId>,
    rivalries: Vec<Rivalry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Page {
    turn: u32,
    /// In tenths of a coin, and 0 for one that is not known.
    tenths: IdMap<Good, u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Rivalry {
    trade: (CityId, CityId, Id<Good>),
    since: u32,
}

/// The best price that the character knows of in another town.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    pub city: CityId,
    pub price: f32,
    pub days_old: u32,
}

impl PriceBook {
    pub(crate) fn best(&self, good: Id<Good>, besides: CityId, today: u32) -> Option<Lead> {
        let others = self.pages.iter().filter(|&(&city, page)| city != besides && page.tenths[good] > 0);
        let (&city, page) = others.max_by_key(|(_, page)| page.tenths[good])?;
        Some(Lead { city, price: page.tenths[good] as f32 / 10.0, days_old: today.saturating_sub(page.turn) })
    }

    fn write(&mut self, city: CityId, page: Page) {
        if self.pages.get(&city).is_none_or(|old| old.turn <= page.turn) {
            self.pages.insert(city, page);
        }
    }

    pub(crate) fn note_purchase(&mut self, city: CityId, good: Id<Good>) {
        self.sources.insert(good, city);
    }

    /// Merchants notice what is carried in from another town. Says whether this is the first that they have seen of it.
    pub(crate) fn note_sale(&mut self, city: CityId, good: Id<Good>, today: u32) -> bool {
        let Some(&source) = self.sources.get(&good).filter(|&&source| source != city) else { return false };
        let trade = (source, city, good);
        let earlier = self.rivalries.extract_if(.., |it| it.trade == trade).count();
        self.rivalries.push(Rivalry { trade, since: today });
        earlier == 0
    }

    pub(crate) fn cities(&self) -> impl Iterator<Item = CityId> {
        let trades = self.rivalries.iter().flat_map(|it| [it.trade.0, it.trade.1]);
        self.pages.keys().chain(self.sources.values()).copied().chain(trades)
    }
}

fn page(turn: u32, content: &Content, price: impl Fn(Id<Good>) -> Option<f32>) -> Page {
    Page {
        turn,
        tenths: IdMap::from_fn(&content.goods, |good| price(good).map_or(0, |price| (10.0 * price) as u32)),
    }
}

/// Writes down a town's prices as they are today.
pub(crate) fn see_prices(world: &mut World, city: CityId) {
    let (content, today) = (world.content(), world.clock().turn());
    let Some(view) = world.city(city).filter(|_| is_lived_in(world, city)) else { return };
    let page = page(today, content, |good| Some(view.market[good].price(&content.goods[good])));
    let mut book = world.resource_mut::<PriceBook>();
    book.pages.retain(|_, page| today.saturating_sub(page.turn) < REMEMBERED);
    book.write(city, page);
}

/// Writes down what a town has heard of the prices in those others that are chosen.
pub(crate) fn hear_prices(world: &mut World, city: CityId, is_chosen: impl Fn(&World, CityId) -> bool) {
    let lists =
        heard_prices(world, &Hearsay::of(world, city)).into_iter().filter(|list| is_chosen(world, list.city));
    let pages: Vec<_> =
        lists.map(|list| (list.city, page(list.turn, world.content(), |good| list.price(good)))).collect();
    pages.into_iter().for_each(|(city, page)| world.resource_mut::<PriceBook>().write(city, page));
}

/// Somebody who is about in a town learns its prices and, from the carters, those of the next towns along its roads.
pub(crate) fn learn_prices(world: &mut World) {
    let Some(city) = city_at(world, world.resource::<Character>().at()) else { return };
    if world.resource::<PriceBook>().pages.get(&city).is_none_or(|page| page.turn != world.clock().turn())
        && is_lived_in(world, city)
    {
        see_prices(world, city);
        hear_prices(world, city, |world, other| {
            world.geography().network.links(city).iter().any(|link| link.0 == other)
        });
    }
}

pub(crate) fn has_rivals(book: Res<PriceBook>, clock: Res<Clock>) -> bool {
    book.rivalries.iter().any(|it| it.is_due(clock.turn()))
}

impl Rivalry {
    /// The first load goes on the day after the sale.
    fn is_due(&self, today: u32) -> bool {
        today.saturating_sub(self.since) % DAYS_PER_WEEK == 1
    }
}

pub(crate) fn send_rivals(world: &mut World) {
    let today = world.clock().turn();
    let mut book = world.resource_mut::<PriceBook>();
    book.rivalries.retain(|it| today.saturating_sub(it.since) < RIVALRY);
    for Rivalry { trade: (from, to, good), .. } in
        Vec::from_iter(book.rivalries.iter().copied().filter(|it| it.is_due(today)))
    {
        send_rival_load(world, from, to, good);
    }
}

pub(crate) fn spoil_pack(
    today: Today,
    mut character: ResMut<Character>,
    mut ledger: ResMut<Ledger>,
    mut notices: ResMut<Notices>,
) {
    let content = today.content();
    let seed = today.atlas().seed.branch("pack").with(today.turn().into());
    for item in &mut character.pack.items {
        let Ware::Good(good) = item.what else { continue };
        let expected = item.count as f32 * JOLTING * content.goods[good].spoils.get() / DAYS_PER_WEEK as f32;
        let spoiled = ((expected + seed.branch(&content.goods[good].id).unit()) as u32).min(item.count);
        if spoiled > 0 {
            item.count -= spoiled;
            ledger.goods[good].spoiled += u64::from(spoiled);
            notices.tell(format!("You throw out some spoiled {}.", item.what.name(content)));
        }
    }
    character.pack.items.retain(|item| item.count > 0);
}
