//! A city's coin: what it earns, is taxed and spends.

use super::{Census, City, LivingCities, People, Steward, Today, edit};
use crate::{
    ledger::Ledger,
    prelude::*,
    rounding::{Rounder, ease},
};

/// In percent.
pub const MAX_TAX: u8 = 35;

/// Upkeep takes no more than one part in this many of the treasury in a week, so a poor town can still save.
const UPKEEP_LIMIT: u64 = 8;
/// Of the coin beyond so much a head, townsfolk spend this share each week, besides what they usually do.
const LAVISHNESS: (u64, f32) = (60, 0.75);
/// Of the coin beyond so many times its goal, a steward spends this share each week on feasts and alms.
const LARGESSE: (f32, f32) = (1.75, 0.05);
/// No steward aims to save more coin a head than this.
const MOST_SAVED: f32 = 85.0;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coffers {
    /// The steward's, for works and upkeep.
    pub treasury: u64,
    /// The townsfolk's, for imports.
    pub purse: u64,
    /// In percent of the value that the town makes.
    pub tax: u8,
    /// The value made in a usual day.
    pub output: f32,
    /// The share of last week's upkeep that went unpaid.
    pub neglect: f32,
    /// Duties that it has taken, until whoever set them collects.
    #[serde(default)]
    pub customs: u64,
}

impl Coffers {
    pub fn total(&self) -> u64 {
        self.treasury + self.purse + self.customs
    }

    pub fn tax_share(&self) -> f32 {
        f32::from(self.tax) / 100.0
    }

    /// Pays from the townsfolk's purses and then from the treasury, and says how much there was.
    pub fn pay(&mut self, sum: u64) -> u64 {
        let private = sum.min(self.purse);
        let public = (sum - private).min(self.treasury);
        self.purse -= private;
        self.treasury -= public;
        private + public
    }

    /// Pays a levy from the townsfolk's purses, in percent of a week's output, and says how much there was.
    pub fn pay_levy(&mut self, percent: u8) -> u64 {
        let due = self.output * DAYS_PER_WEEK as f32 * f32::from(percent) / 100.0;
        let paid = (due as u64).min(self.purse);
        self.purse -= paid;
        paid
    }

    /// Takes in the coin for some days' work, and taxes it.
    pub(super) fn earn(
        &mut self,
        value: f32,
        days: f32,
        rounder: &mut Rounder,
        content: &Content,
        ledger: &mut Ledger,
    ) {
        ease(&mut self.output, value / days, days / 120.0);
        let earned = u64::from(rounder.round(value * content.economy.coin.country_trade.get()));
        ledger.coin.country_trade += earned;
        self.purse += earned;
        let tax = u64::from(rounder.round(value * self.tax_share())).min(self.purse);
        self.purse -= tax;
        self.treasury += tax;
    }
}

/// Pays from a town's treasury for work outside it, as far as the treasury goes.
pub(crate) fn pay_for_groundwork(world: &mut World, city: CityId, cost: u64) {
    let mut coffers = edit::<Coffers>(world, city);
    let paid = cost.min(coffers.treasury);
    coffers.treasury -= paid;
    world.resource_mut::<Ledger>().coin.upkeep += paid;
}

/// The coin that a steward likes to have in the treasury.
pub(crate) fn savings_goal(steward: &Steward, coffers: &Coffers, people: &People, content: &Content) -> f32 {
    let temperament = &content.temperaments[steward.temperament];
    let revenue = coffers.output * temperament.tax.get();
    (revenue * temperament.savings_days.get() as f32)
        .min(MOST_SAVED * people.count as f32)
        .max(content.economy.founding.coin as f32)
        .max(1.0)
}

pub(crate) fn pay_upkeep(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut cities: LivingCities<(&City, &Census, &People, &Steward, &mut Coffers)>,
) {
    for (_, census, people, steward, mut coffers) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        let due = (census.upkeep * DAYS_PER_WEEK as f32) as u64
            + steward.ruling.welcome_cost(people.count, today.content());
        let paid = due.min(coffers.treasury / UPKEEP_LIMIT);
        coffers.treasury -= paid;
        coffers.neglect = (due - paid) as f32 / due.max(1) as f32;
        ledger.coin.upkeep += paid;

        let (share, spare) = (
            today.content().economy.coin.spending.get(),
            coffers.purse.saturating_sub(LAVISHNESS.0 * u64::from(people.count)),
        );
        let spent = ((coffers.purse as f32 * share + spare as f32 * LAVISHNESS.1) as u64).min(coffers.purse);
        coffers.purse -= spent;
        // A watcher who has taken the town over may be saving for something.
        let surplus =
            coffers.treasury as f32 - LARGESSE.0 * savings_goal(steward, &coffers, people, today.content());
        let given = if steward.taken_over { 0 } else { (surplus * LARGESSE.1) as u64 };
        coffers.treasury -= given;
        ledger.coin.spending += spent + given;
    }
}
