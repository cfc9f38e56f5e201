//! Where all goods and coin have come from and gone to.

use crate::prelude::*;

/// Running totals for the whole world. Trade, tax and wages only move things, so they have no line.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub goods: IdMap<Good, GoodAccount>,
    pub coin: CoinAccount,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GoodAccount {
    /// Source: brought by the first settlers.
    pub founding: u64,
    /// Source: found with no building.
    pub gathered: u64,
    /// Source: made in a workplace.
    pub made: u64,
    /// Sink: used by people.
    pub consumed: u64,
    /// Sink: made into something else.
    pub worked: u64,
    /// Sink: built with.
    pub built: u64,
    /// Sink: gone bad in store.
    pub spoiled: u64,
    /// Sink: burnt, or taken by outlaws.
    pub lost: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CoinAccount {
    /// Source: brought by the first settlers.
    pub founding: u64,
    /// Source: paid by country folk for what the towns make.
    pub country_trade: u64,
    /// Source: brought up from dungeons, or unearthed by the watcher.
    pub treasure: u64,
    /// Sink: spent by townsfolk outside the towns.
    pub spending: u64,
    /// Sink: spent on keeping buildings up.
    pub upkeep: u64,
    /// Sink: paid to carters and sailors.
    pub carriage: u64,
    /// Sink: paid to soldiers.
    #[serde(default)]
    pub soldiers: u64,
}

fn total(amounts: &[u64]) -> i128 {
    amounts.iter().copied().map(i128::from).sum()
}

impl GoodAccount {
    /// How much should exist.
    pub fn balance(&self) -> i128 {
        let sinks = [self.consumed, self.worked, self.built, self.spoiled, self.lost];
        total(&[self.founding, self.gathered, self.made]) - total(&sinks)
    }
}

impl CoinAccount {
    /// How much should exist.
    pub fn balance(&self) -> i128 {
        let sinks = [self.spending, self.upkeep, self.carriage, self.soldiers];
        total(&[self.founding, self.country_trade, self.treasure]) - total(&sinks)
    }
}

impl Ledger {
    pub fn new(content: &Content) -> Self {
        Self { goods: IdMap::filled(&content.goods, GoodAccount::default()), coin: CoinAccount::default() }
    }

    pub fn add(&mut self, other: &Self) {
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
        let CoinAccount { founding, country_trade, treasure, spending, upkeep, carriage, soldiers } =
            other.coin;
        self.coin.founding += founding;
        self.coin.country_trade += country_trade;
        self.coin.treasure += treasure;
        self.coin.spending += spending;
        self.coin.upkeep += upkeep;
        self.coin.carriage += carriage;
        self.coin.soldiers += soldiers;
    }
}
