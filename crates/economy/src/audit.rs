//! Checks that no good or coin has appeared or vanished outside the ledger.

use crate::{
    city::{Coffers, Estates, Market},
    ledger::Ledger,
    prelude::*,
    read::{ReadEconomy, of_every_city},
};

/// Goods and coin that a higher layer keeps outside the cities.
#[derive(Default)]
pub struct Holdings {
    pub goods: Vec<(Id<Good>, u32)>,
    pub coin: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the ledger has {booked} {what}, but there is {counted}")]
pub struct Imbalance {
    pub what: String,
    booked: i128,
    counted: i128,
}

/// Counts everything in store, on the road, in coffers and held elsewhere, and compares it with the ledger.
pub fn audit_with(world: &World, elsewhere: Holdings) -> Result<(), Imbalance> {
    let (ledger, content) = (world.resource::<Ledger>(), world.content());
    let compare = |what: &str, booked, counted| {
        if booked == counted { Ok(()) } else { Err(Imbalance { what: what.to_owned(), booked, counted }) }
    };
    let mut goods = IdMap::filled(&content.goods, 0);
    let stored = of_every_city::<Market>(world).flat_map(|market| market.iter());
    let carried = world.shipments().iter().flat_map(|shipment| shipment.cargo.iter().copied());
    for (good, amount) in
        stored.map(|(good, stall)| (good, stall.stock)).chain(carried).chain(elsewhere.goods)
    {
        goods[good] += i128::from(amount);
    }
    for (id, good) in content.goods.iter() {
        compare(&good.id, ledger.goods[id].balance(), goods[id])?;
    }
    let holdings = of_every_city::<Coffers>(world).map(Coffers::total).chain([elsewhere.coin]);
    let coin = holdings.chain(of_every_city::<Estates>(world).map(Estates::coin)).map(i128::from).sum();
    compare("coin", ledger.coin.balance(), coin)
}
