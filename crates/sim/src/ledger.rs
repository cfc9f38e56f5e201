//! Where all goods and coin have come from and gone to.

use bevy_ecs::prelude::*;
use burgage_content::{Content, IdMap, schema::Good};
use serde::{Deserialize, Serialize};

use crate::{
    Catalog, Changes, Character, Shipments, Ware,
    city::{Coffers, Estates, Market},
    view::of_every_city,
};

/// Running totals for the whole world. Trade, tax and wages only move things, so they have no line.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub goods: IdMap<Good, GoodAccount>,
    pub(crate) coin: CoinAccount,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GoodAccount {
    /// Source: brought by the first settlers.
    pub(crate) founding: u64,
    /// Source: found with no building.
    pub(crate) gathered: u64,
    /// Source: made in a workplace.
    pub made: u64,
    /// Sink: used by people.
    pub(crate) consumed: u64,
    /// Sink: made into something else.
    pub(crate) worked: u64,
    /// Sink: built with.
    pub(crate) built: u64,
    /// Sink: gone bad in store.
    pub(crate) spoiled: u64,
    /// Sink: burnt.
    pub(crate) lost: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CoinAccount {
    /// Source: brought by the first settlers.
    pub(crate) founding: u64,
    /// Source: paid by country folk for what the towns make.
    pub(crate) country_trade: u64,
    /// Source: brought up from dungeons.
    pub(crate) treasure: u64,
    /// Sink: spent by townsfolk outside the towns.
    pub(crate) spending: u64,
    /// Sink: spent on keeping buildings up.
    pub(crate) upkeep: u64,
    /// Sink: paid to carters and sailors.
    pub(crate) carriage: u64,
}

fn balance<const A: usize, const B: usize>(sources: [u64; A], sinks: [u64; B]) -> i128 {
    sources.map(i128::from).iter().sum::<i128>() - sinks.map(i128::from).iter().sum::<i128>()
}

impl GoodAccount {
    /// How much should exist.
    pub(crate) fn balance(&self) -> i128 {
        balance(
            [self.founding, self.gathered, self.made],
            [self.consumed, self.worked, self.built, self.spoiled, self.lost],
        )
    }
}

impl CoinAccount {
    /// How much should exist.
    pub(crate) fn balance(&self) -> i128 {
        balance(
            [self.founding, self.country_trade, self.treasure],
            [self.spending, self.upkeep, self.carriage],
        )
    }
}

impl Ledger {
    pub(crate) fn new(content: &Content) -> Self {
        Self { goods: IdMap::filled(&content.goods, GoodAccount::default()), coin: CoinAccount::default() }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        for (good, account) in self.goods.iter_mut() {
            let GoodAccount { founding, gathered, made, consumed, worked, built, spoiled, lost } =
                other.goods[good];
            account.founding += founding;
            account.gathered += gathered;
            account.made += made;
            account.consumed += consumed;
            account.worked += worked;
            account.built += built;
            account.spoiled += spoiled;
            account.lost += lost;
        }
        let CoinAccount { founding, country_trade, treasure, spending, upkeep, carriage } = other.coin;
        self.coin.founding += founding;
        self.coin.country_trade += country_trade;
        self.coin.treasure += treasure;
        self.coin.spending += spending;
        self.coin.upkeep += upkeep;
        self.coin.carriage += carriage;
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the ledger has {booked} {what}, but there is {counted}")]
pub struct Imbalance {
    pub(crate) what: String,
    booked: i128,
    counted: i128,
}

/// Counts everything in store, on the road, in coffers and in the character's hands, and compares it with the ledger.
pub fn audit(world: &World) -> Result<(), Imbalance> {
    let (ledger, content) = (world.resource::<Ledger>(), &world.resource::<Catalog>().0);
    let compare = |what: &str, booked, counted| {
        if booked == counted { Ok(()) } else { Err(Imbalance { what: what.to_owned(), booked, counted }) }
    };
    let mut goods = IdMap::filled(&content.goods, 0);
    let stored = of_every_city::<Market>(world).flat_map(|market| market.iter());
    let carried = world.resource::<Shipments>().iter().flat_map(|shipment| shipment.cargo.iter().copied());
    for (good, amount) in stored.map(|(good, stall)| (good, stall.stock)).chain(carried) {
        goods[good] += i128::from(amount);
    }
    let pack = world.get_resource::<Character>().map(|character| &character.pack);
    let sack = &world.resource::<crate::story::Haul>().sack;
    let left = world.resource::<Changes>().left().flat_map(|(_, items)| items);
    for item in pack.into_iter().chain([sack]).flat_map(|pack| &pack.items).chain(left) {
        if let Ware::Good(good) = item.what {
            goods[good] += i128::from(item.count);
        }
    }
    for (id, good) in content.goods.iter() {
        compare(&good.id, ledger.goods[id].balance(), goods[id])?;
    }
    let holdings = of_every_city::<Coffers>(world).map(Coffers::total).chain(pack.map(|pack| pack.purse));
    let holdings = holdings.chain([sack.purse, world.resource::<crate::story::Villainy>().hoard()]);
    let coin = holdings.chain(of_every_city::<Estates>(world).map(Estates::coin)).map(i128::from).sum();
    compare("coin", ledger.coin.balance(), coin)
}
