//! A city's coin: what it earns, is taxed and spends.

use bevy_ecs::prelude::*;
use burgage_content::Content;
use serde::{Deserialize, Serialize};

use super::{Census, City, Deserted};
use crate::{
    Ledger,
    clock::DAYS_PER_WEEK,
    dither::{Dither, ease},
    turn::Today,
};

/// In percent.
pub const MAX_TAX: u8 = 35;

/// Upkeep takes no more than one part in this many of the treasury in a week, so a poor town can still save.
const UPKEEP_LIMIT: u64 = 16;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Coffers {
    /// The steward's, for works and upkeep.
    pub(crate) treasury: u64,
    /// The townsfolk's, for imports.
    pub(crate) purse: u64,
    /// In percent of the value that the town makes.
    pub(crate) tax: u8,
    /// The value made in a usual day.
    pub(crate) output: f32,
    /// The share of last week's upkeep that went unpaid.
    pub(crate) neglect: f32,
}

impl Coffers {
    pub(crate) fn total(&self) -> u64 {
        self.treasury + self.purse
    }

    pub(crate) fn tax_share(&self) -> f32 {
        f32::from(self.tax) / 100.0
    }

    /// Pays from the townsfolk's purses and then from the treasury, and says how much there was.
    pub(crate) fn pay(&mut self, sum: u64) -> u64 {
        let private = sum.min(self.purse);
        let public = (sum - private).min(self.treasury);
        self.purse -= private;
        self.treasury -= public;
        private + public
    }

    /// Takes in the coin for a day's work, and taxes it.
    pub(crate) fn earn(&mut self, value: f32, dither: &mut Dither, content: &Content, ledger: &mut Ledger) {
        ease(&mut self.output, value, 1.0 / 120.0);
        let earned = u64::from(dither.round(value * content.economy.coin.country_trade.get()));
        ledger.coin.country_trade += earned;
        self.purse += earned;
        let tax = u64::from(dither.round(value * self.tax_share())).min(self.purse);
        self.purse -= tax;
        self.treasury += tax;
    }
}

pub(crate) fn pay_upkeep(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut cities: Query<(&City, &Census, &mut Coffers), Without<Deserted>>,
) {
    for (_, census, mut coffers) in cities.iter_mut().filter(|(city, ..)| today.is_market_day(city)) {
        let due = (census.upkeep * DAYS_PER_WEEK as f32) as u64;
        let paid = due.min(coffers.treasury / UPKEEP_LIMIT);
        coffers.treasury -= paid;
        coffers.neglect = (due - paid) as f32 / due.max(1) as f32;
        ledger.coin.upkeep += paid;

        let spent = (coffers.purse as f32 * today.content().economy.coin.spending.get()) as u64;
        let spent = spent.min(coffers.purse);
        coffers.purse -= spent;
        ledger.coin.spending += spent;
    }
}
