//! What a work costs, and how the cost is spread over its labour.

use burgage_content::schema::Cost;

use crate::prelude::*;

/// A cost, some number of times over.
#[derive(Clone, Copy)]
pub struct Bill<'a> {
    cost: &'a Cost,
    times: u64,
    /// Whether each time is a year of work, which then cannot be hurried.
    is_yearly: bool,
}

impl<'a> Bill<'a> {
    pub fn once(cost: &'a Cost) -> Self {
        Self { cost, times: 1, is_yearly: false }
    }

    pub(super) fn repeated(cost: &'a Cost, times: u32) -> Self {
        Self { cost, times: times.max(1).into(), is_yearly: false }
    }

    pub fn of_great_work(work: &'a GreatWork) -> Self {
        Self { cost: &work.cost, times: work.years.get().into(), is_yearly: true }
    }

    /// The part of a whole amount that is provided for in advance: all of it, or a season's for a great work.
    pub(super) fn instalment(self, whole: u64) -> u64 {
        if self.is_yearly { whole.div_ceil(4 * self.times) } else { whole }
    }

    pub fn labour(self) -> u32 {
        u32::try_from(u64::from(self.cost.labour.get()) * self.times).unwrap_or(u32::MAX)
    }

    pub fn materials(self) -> impl Iterator<Item = (Id<Good>, u64)> + 'a {
        self.cost.materials.iter().map(move |&(good, amount)| (good, u64::from(amount.get()) * self.times))
    }

    pub fn coin(self, content: &Content) -> u64 {
        let materials =
            self.materials().map(|(good, amount)| amount * u64::from(content.goods[good].price.get()));
        materials.sum::<u64>() + u64::from(self.labour()) * u64::from(content.economy.coin.wage)
    }

    /// How much of a whole amount has gone into the work after so much labour.
    pub(super) fn spent(self, whole: u64, done: u32) -> u64 {
        (u128::from(whole) * u128::from(done)).div_ceil(self.labour().into()) as u64
    }

    /// The labour done at which `in_hand` more of a whole amount would run out.
    pub(super) fn reach(self, whole: u64, done: u32, in_hand: u64) -> u32 {
        let reach = u128::from(self.spent(whole, done) + in_hand) * u128::from(self.labour());
        reach.checked_div(whole.into()).and_then(|reach| reach.try_into().ok()).unwrap_or(u32::MAX)
    }

    /// The builders who can work on it at once.
    pub(super) fn most_builders(self) -> u32 {
        match self.is_yearly {
            true => u32::from(self.cost.labour.get()).div_ceil(DAYS_PER_YEAR),
            false => (self.labour().isqrt() * 3 / 10).clamp(2, 40),
        }
    }
}
