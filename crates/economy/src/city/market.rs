//! A city's stocks, and the prices that follow from them.

use std::ops::{Index, IndexMut};

use super::{City, Holdup, LivingCities, People, Today, Works};
use crate::{
    ledger::Ledger,
    parallel,
    prelude::*,
    rounding::{Rounder, ease},
};

/// Storehouses hold no more of one good, which keeps every sum in range whatever the content.
const MOST_STOCK: u32 = 1 << 30;
/// How far one week moves the usual flows. They remember about four months, to see past a season.
const MEMORY: f32 = 0.06;
/// The days of exports that a town likes to have ready.
const EXPORT_DAYS: f32 = 24.0;
/// The coin's worth of any good that changes hands without moving its price much: a sum, and more by the head.
const DEPTH: (f32, f32) = (120.0, 2.0);
/// Once a town wants this many times what there is, the price makes it settle for fewer days in store.
const THRIFT: f32 = 3.0;
/// Building sites bid at one time for no more of a good than this many times the market's depth.
const INSTALMENT: f32 = 6.0;
/// A site that has waited so many days for a good bids so many times the market's depth, however little it needs.
const OVERDUE: (u32, f32) = (60, 1.5);
/// Stock beyond this many times the demand lies out in the weather, where this share of it is lost in a week.
const GLUT: (f32, f32) = (8.0, 0.05);

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Market(IdMap<Good, Stall>);

/// One good in one city.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stall {
    pub stock: u32,
    /// Bought, and on the way here.
    pub incoming: u32,
    /// The stock at which the price is the usual one.
    pub target: f32,
    /// Added to both stock and target, so that a handful of something does not swing its price.
    pub cushion: f32,
    /// The price, as a multiple of the usual one.
    pub dearness: f32,
    pub stance: Stance,
    /// Since the last market day.
    pub week: Flows,
    /// In a usual day.
    pub usual: Flows,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flows {
    /// What people and workplaces would have used, had it been there.
    pub wanted: f32,
    pub used: f32,
    pub made: f32,
    pub imported: f32,
    pub exported: f32,
}

/// A steward's policy for one good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Free,
    /// Hold more, which raises the price and draws merchants.
    Buy,
    /// Hold less, which frees it for export.
    Sell,
    /// Buy it, from the treasury if need be. Let none leave, and none go on comforts.
    Keep,
}

impl Stance {
    pub fn label(self) -> &'static str {
        match self {
            Self::Free => "Free",
            Self::Buy => "Buying",
            Self::Sell => "Selling",
            Self::Keep => "Reserved",
        }
    }

    fn holding(self) -> f32 {
        match self {
            Self::Free => 1.0,
            Self::Buy | Self::Keep => 1.3,
            Self::Sell => 0.8,
        }
    }
}

impl Default for Stall {
    fn default() -> Self {
        let (week, usual, stance) = Default::default();
        Self { stock: 0, incoming: 0, target: 0.0, cushion: 1.0, dearness: 1.0, stance, week, usual }
    }
}

impl Stall {
    /// Stores what has been made, and says how much there was room for.
    #[inline]
    pub fn put(&mut self, amount: u32) -> u32 {
        let stored = amount.min(MOST_STOCK.saturating_sub(self.stock));
        self.stock += stored;
        self.week.made += stored as f32;
        stored
    }

    /// Uses up to an amount, and says how much there was.
    #[inline]
    pub fn take(&mut self, amount: u32) -> u32 {
        let taken = amount.min(self.stock);
        self.stock -= taken;
        self.week.used += taken as f32;
        taken
    }

    #[inline]
    pub fn demand(&self) -> f32 {
        self.target + self.cushion
    }

    #[inline]
    pub fn supply(&self) -> f32 {
        self.stock as f32 + self.cushion
    }

    #[inline]
    pub fn price(&self, good: &Good) -> f32 {
        self.dearness * f32::from(good.price.get())
    }

    /// The price at which a demand meets a supply. The square root damps the swing of the seasons.
    #[inline]
    pub fn clearing(demand: f32, supply: f32, content: &Content) -> f32 {
        let bounds = content.economy.coin.price_bounds;
        (demand / supply).sqrt().max(bounds.least.get()).min(bounds.most.get())
    }

    /// Sets the price by the stock as it now is.
    #[inline]
    pub fn reprice(&mut self, content: &Content) {
        self.dearness = Self::clearing(self.demand(), self.supply(), content);
    }

    fn close_week(&mut self) {
        let (week, usual) = (std::mem::take(&mut self.week), &mut self.usual);
        let fold = |usual, week: f32| ease(usual, week / DAYS_PER_WEEK as f32, MEMORY);
        fold(&mut usual.wanted, week.wanted);
        fold(&mut usual.used, week.used);
        fold(&mut usual.made, week.made);
        fold(&mut usual.imported, week.imported);
        fold(&mut usual.exported, week.exported);
    }
}

impl Market {
    pub fn empty(content: &Content) -> Self {
        Self(IdMap::filled(&content.goods, Stall::default()))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<Good>, &Stall)> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id<Good>, &mut Stall)> {
        self.0.iter_mut()
    }

    /// Coin's worth in and out in a usual day.
    pub fn trade(&self, content: &Content) -> f32 {
        let worth = |(good, stall): (Id<Good>, &Stall)| {
            (stall.usual.imported + stall.usual.exported) * f32::from(content.goods[good].price.get())
        };
        self.iter().map(worth).sum()
    }

    /// The mean dearness of the vital goods that people use.
    pub fn cost_of_living(&self, content: &Content) -> f32 {
        let vital = content.needs.iter().filter(|(_, need)| need.is_vital());
        let stalls = vital.flat_map(|(_, need)| &need.goods).map(|&(good, _)| &self[good]);
        let (cost, used) = stalls.fold((0.0, 0.0), |(cost, used), stall| {
            (cost + stall.dearness * stall.usual.used, used + stall.usual.used)
        });
        if used > 0.0 { cost / used } else { 1.0 }
    }

    /// What the town sells more of than it buys, the most valuable first.
    pub fn exports(&self, content: &Content) -> Vec<Id<Good>> {
        self.most_valuable(|usual| (usual.exported - usual.imported).min(usual.made), content)
    }

    /// What it buys more of than it sells, the most valuable first.
    pub fn imports(&self, content: &Content) -> Vec<Id<Good>> {
        self.most_valuable(|usual| usual.imported - usual.exported, content)
    }

    /// The goods of which a usual day has a coin's worth or more, the most valuable first.
    pub(crate) fn most_valuable(&self, amount: impl Fn(Flows) -> f32, content: &Content) -> Vec<Id<Good>> {
        let worth = |good: Id<Good>| amount(self[good].usual) * f32::from(content.goods[good].price.get());
        let mut goods: Vec<_> = content.goods.ids().filter(|&good| worth(good) >= 1.0).collect();
        goods.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        goods
    }

    /// Ends all business. The stock stays where it lies.
    pub(super) fn close(&mut self) {
        for (_, stall) in self.iter_mut() {
            *stall = Stall { stock: stall.stock, incoming: stall.incoming, ..Stall::default() };
        }
    }

    fn review(&mut self, people: &People, works: &Works, content: &Content) {
        let depth = DEPTH.0 + DEPTH.1 * people.count as f32;
        let mut to_come = IdMap::filled(&content.goods, 0.0_f32);
        works.materials_wanted(content).for_each(|(good, amount)| to_come[good] += amount as f32);
        for (id, stall) in self.iter_mut() {
            let good = &content.goods[id];
            stall.close_week();
            let own_use = stall.usual.wanted * f32::from(good.store_days.get()) * stall.stance.holding();
            stall.cushion = depth / f32::from(good.price.get());
            let own_use = own_use.min((THRIFT * stall.supply() * own_use).sqrt());
            let is_awaited = works
                .sites
                .iter()
                .any(|it| it.stalled > OVERDUE.0 && it.holdup == Some(Holdup::Material(id)));
            let for_sites = to_come[id].min(INSTALMENT * stall.cushion).max(if is_awaited {
                OVERDUE.1 * stall.cushion
            } else {
                0.0
            });
            stall.target = own_use + for_sites + stall.usual.exported * EXPORT_DAYS;
        }
    }

    fn spoil(&mut self, care: f32, mut rounder: Rounder, content: &Content, ledger: &mut Ledger) {
        for (good, stall) in self.iter_mut() {
            let share = content.goods[good].spoils.get() * (1.0 - 0.6 * care);
            let glut = (stall.stock as f32 - GLUT.0 * stall.demand()).max(0.0);
            let spoiled = rounder.round(stall.stock as f32 * share + glut * GLUT.1).min(stall.stock);
            stall.stock -= spoiled;
            ledger.goods[good].spoiled += u64::from(spoiled);
        }
    }
}

impl Index<Id<Good>> for Market {
    type Output = Stall;

    #[inline]
    fn index(&self, good: Id<Good>) -> &Stall {
        &self.0[good]
    }
}

impl IndexMut<Id<Good>> for Market {
    #[inline]
    fn index_mut(&mut self, good: Id<Good>) -> &mut Stall {
        &mut self.0[good]
    }
}

pub(crate) fn set_prices(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut cities: LivingCities<(&City, &People, &Works, &mut Market)>,
) {
    let content = today.content();
    parallel::each_city(&mut cities, &mut ledger, content, |(city, people, works, mut market), ledger| {
        if today.is_market_day(city) {
            let rounder = Rounder::new(today.seed(city, "rot"));
            market.review(people, works, content);
            market.spoil(people.boon(Boon::Storage, content), rounder, content, ledger);
        }
        for (_, stall) in market.iter_mut() {
            stall.reprice(content);
        }
    });
}
