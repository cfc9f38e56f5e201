//! Buying and selling at a city's own prices, one at a time, so that each moves the price of the next.

use burgage_content::schema::{Good, Zone};
use burgage_economy::{CityView, Stall};

use crate::{
    character::{Character, earn, pay, position},
    notices::tell,
    pack::{Item, Ware},
    persona::Persona,
    prelude::*,
    prices::{Lead, PriceBook, see_prices},
    refusal::Refusal,
    time::spend_steps,
};

/// Pedlars trade this near a town's centre, whether or not it has built a market.
const SQUARE: i32 = 10;
/// Merchants notice a sale of this much coin.
const NOTICED: u64 = 100;

/// The market that the character stands in.
#[derive(Clone, Debug, PartialEq)]
pub struct Stalls {
    pub city: CityId,
    pub quotes: Vec<Quote>,
    /// What one of each item in the pack would fetch. Nobody here buys what is stolen.
    pub bids: Vec<Option<u64>>,
}

/// Prices are for the next one, before they are rounded in the stallholder's favour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quote {
    pub good: Id<Good>,
    pub stock: u32,
    pub ask: f32,
    pub bid: f32,
    pub best: Option<Lead>,
}

pub fn stalls(world: &World) -> Option<Stalls> {
    let (city, content) = (market_here(world).ok()?, world.content());
    let haggle = Haggle::new(world, &city, content);
    let quote = |(good, stall): (Id<Good>, &Stall)| Quote {
        good,
        stock: stall.stock,
        ask: haggle.ask(good, 0),
        bid: haggle.bid(good, 0),
        best: world.resource::<PriceBook>().best(good, city.city.id, world.clock().turn()),
    };
    let bid = |item: &Item| item.owner.is_none().then(|| haggle.proceeds(Item { count: 1, ..*item }));
    let bids = world.resource::<Character>().pack.items.iter().map(bid).collect();
    Some(Stalls { city: city.city.id, quotes: city.market.iter().map(quote).collect(), bids })
}

pub(super) fn market_here(world: &World) -> Result<CityView<'_>, Refusal> {
    let at = position(world)?;
    let is_market = |city: &CityView| {
        let town = &city.buildings.town;
        let mut markets =
            city.buildings.in_use().filter(|building| town.lots()[building.lot.index()].zone == Zone::Market);
        town.centre().steps_to(at.tile) <= SQUARE
            || markets.any(|market| market.footprint.area().grown(2).contains(at.tile))
    };
    (world.geography().fields().cities_near(Area::around(at.tile, 0)))
        .filter_map(|city| world.city(city))
        .find(|city| at.floor == Floor::GROUND && city.people.count > 0 && is_market(city))
        .ok_or(Refusal::NoMarket)
}

struct Haggle<'a> {
    market: &'a Market,
    content: &'a Content,
    margin: f32,
}

impl<'a> Haggle<'a> {
    fn new(world: &World, city: &CityView<'a>, content: &'a Content) -> Self {
        let charm = world.resource::<Character>().persona.rank(Attribute::Charm).min(Persona::HIGHEST_RANK);
        let plainness = f32::from(Persona::HIGHEST_RANK + 1 - charm) / f32::from(Persona::HIGHEST_RANK);
        Self { market: city.market, content, margin: content.life.margin.get() * plainness }
    }

    /// The city's price, had it so many more in stock.
    fn price(&self, good: Id<Good>, more: f32) -> f32 {
        let stall = &self.market[good];
        let supply = (stall.supply() + more).max(stall.cushion);
        Stall::clearing(stall.demand(), supply, self.content)
            * f32::from(self.content.goods[good].price.get())
    }

    /// Each is priced as the market will stand after it, so that selling back always fetches less.
    fn ask(&self, good: Id<Good>, bought: u32) -> f32 {
        self.price(good, -(bought as f32 + 1.0)) * (1.0 + self.margin)
    }

    fn bid(&self, good: Id<Good>, sold: u32) -> f32 {
        self.price(good, sold as f32 + 1.0) * (1.0 - self.margin)
    }

    fn proceeds(&self, item: Item) -> u64 {
        let sum = match item.what {
            Ware::Good(good) => (0..item.count).map(|sold| f64::from(self.bid(good, sold))).sum(),
            Ware::Thing(_) => {
                let share = self.content.life.resale.get() * (1.0 - self.margin);
                item.worth(self.content) as f64 * f64::from(share)
            }
        };
        sum as u64
    }
}

pub(super) fn buy(world: &mut World, good: Id<Good>, most: u32, content: &Content) -> Result<(), Refusal> {
    let view = market_here(world)?;
    let (city, haggle, character) =
        (view.city.id, Haggle::new(world, &view, content), world.resource::<Character>());
    let (stock, room) = (view.market[good].stock, character.room_for(Ware::Good(good), content));
    let totals = (0..most.min(stock).min(room)).scan(0.0, |total, bought| {
        *total += f64::from(haggle.ask(good, bought));
        Some((bought + 1, total.ceil() as u64))
    });
    let (count, cost) =
        totals.take_while(|&(_, cost)| cost <= character.pack.purse).last().ok_or(match (stock, room) {
            (0, _) => Refusal::SoldOut,
            (_, 0) => Refusal::Overloaded,
            _ => Refusal::CannotAfford(haggle.ask(good, 0).ceil() as u64),
        })?;
    pay(world, city, cost)?;
    restock(world, city, good, stock - count, content);
    world.resource_mut::<PriceBook>().note_purchase(city, good);
    let item = Item::new(Ware::Good(good), count);
    world.resource_mut::<Character>().pack.add(item, content);
    tell(world, format!("You buy {} for {cost} coin.", item.label(content)));
    spend_steps(world, 1);
    Ok(())
}

/// Where a good is in the pack. What was honestly come by is chosen before what was stolen.
pub(super) fn place_in_pack(world: &World, good: Id<Good>) -> Result<usize, Refusal> {
    let items = &world.get_resource::<Character>().ok_or(Refusal::NoCharacter)?.pack.items;
    let alike = items.iter().enumerate().filter(|(_, item)| item.what == Ware::Good(good));
    alike.min_by_key(|(_, item)| item.owner.is_some()).map(|(index, _)| index).ok_or(Refusal::NotCarried)
}

pub(super) fn sell(world: &mut World, index: usize, most: u32, content: &Content) -> Result<(), Refusal> {
    let view = market_here(world)?;
    let item = *world.resource::<Character>().pack.items.get(index).ok_or(Refusal::NotCarried)?;
    let sold = Item { count: most.min(item.count), ..item };
    let (city, proceeds) = (view.city.id, Haggle::new(world, &view, content).proceeds(sold));
    if item.owner.is_some() {
        return Err(Refusal::Stolen);
    } else if proceeds == 0 || proceeds > view.coffers.total() {
        return Err(Refusal::NoBuyer);
    }
    if let Ware::Good(good) = item.what {
        restock(world, city, good, view.market[good].stock + sold.count, content);
    }
    world.resource_mut::<Character>().pack.remove(index, sold.count);
    earn(world, city, proceeds);
    tell(world, format!("You sell {} for {proceeds} coin.", sold.label(content)));
    let today = world.clock().turn();
    if let Ware::Good(good) = item.what
        && proceeds >= NOTICED
        && world.resource_mut::<PriceBook>().note_sale(city, good, today)
    {
        tell(world, "A merchant asks where you got it, and hurries off.");
    }
    spend_steps(world, 1);
    Ok(())
}

fn restock(world: &mut World, city: CityId, good: Id<Good>, stock: u32, content: &Content) {
    let mut market = edit::<Market>(world, city);
    let stall = &mut market[good];
    stall.stock = stock;
    stall.reprice(content);
    see_prices(world, city);
}
