//! What people use, and how well their needs are met.

use super::{Census, City, Coffers, LivingCities, Market, People, Stance, Today};
use crate::{
    ledger::Ledger,
    parallel,
    prelude::*,
    rounding::{Rounder, ease},
};

/// A need is felt in full this much prosperity after it is first felt.
const ONSET: f32 = 0.1;
/// The share of a missing comfort for which people will take something else.
const MAKING_DO: f32 = 0.6;
/// With empty purses people buy this share of their comforts, and with so much coin a head, all of them.
const MEANS: (f32, f32) = (0.45, 60.0);
/// How far one day moves the sense of a need being met.
const MEMORY: f32 = 1.0 / 30.0;

/// How strongly a need is felt, from 0 to 1.
pub(crate) fn felt(need: &Need, prosperity: f32, census: &Census) -> f32 {
    match need.from.get() {
        _ if !census.has(need.invention) || need.of_calling && !census.has_calling => 0.0,
        0.0 => 1.0,
        from => ((prosperity - from) / ONSET).clamp(0.0, 1.0),
    }
}

/// One city's shopping.
struct Basket<'a> {
    content: &'a Content,
    market: &'a mut Market,
    ledger: &'a mut Ledger,
    rounder: Rounder,
    /// The share of its comforts that the town can pay for.
    means: f32,
}

impl Basket<'_> {
    /// Halving a price makes a good four times as popular.
    #[inline]
    fn allure(&self, &(good, worth): &(Id<Good>, Amount)) -> f32 {
        let value = worth.get() / self.market[good].price(&self.content.goods[good]);
        value * value
    }

    /// What a need may draw on. Reserved goods go only to building sites and to keep people alive.
    #[inline]
    fn on_sale(&self, good: Id<Good>, need: &Need) -> f32 {
        let stall = &self.market[good];
        if stall.stance == Stance::Keep && !need.is_vital() { 0.0 } else { stall.stock as f32 }
    }

    #[inline]
    fn buy(&mut self, good: Id<Good>, amount: f32) {
        self.ledger.goods[good].consumed += u64::from(self.market[good].take(self.rounder.round(amount)));
    }

    /// Shares a want among the goods that meet it, and says how much of it was met.
    fn fill(&mut self, need: &Need, want: f32) -> f32 {
        let share = want / need.goods.iter().map(|entry| self.allure(entry)).sum::<f32>();
        let (mut met, mut missing) = (0.0, 0.0);
        for entry @ &(good, worth) in &need.goods {
            let affordable = || (2.2 * self.means / (1.0 + self.market[good].dearness)).min(1.0);
            let afforded = if need.is_vital() { 1.0 } else { affordable() };
            let amount = share * self.allure(entry) * afforded / worth.get();
            self.market[good].week.wanted += amount;
            let got = amount.min(self.on_sale(good, need));
            self.buy(good, got);
            met += got * worth.get();
            missing += (amount - got) * worth.get();
        }
        met + self.make_do(need, if need.is_vital() { missing } else { missing * MAKING_DO })
    }

    /// Meets what is missing from whatever is in store, taking most where there is most.
    fn make_do(&mut self, need: &Need, missing: f32) -> f32 {
        if missing <= 0.0 {
            return 0.0;
        }
        let in_store: f32 =
            need.goods.iter().map(|&(good, worth)| self.on_sale(good, need) * worth.get()).sum();
        let share = (missing / in_store).min(1.0);
        for &(good, _) in &need.goods {
            let got = self.on_sale(good, need) * share;
            self.buy(good, got);
            self.market[good].week.wanted += got;
        }
        in_store * share
    }
}

pub(crate) fn consume(
    today: Today,
    mut ledger: ResMut<Ledger>,
    mut cities: LivingCities<(&City, &Census, &Coffers, &mut People, &mut Market)>,
) {
    let (content, season) = (today.content(), today.clock.season());
    let due = cities.iter_mut().filter_map(|city| Some((today.days_to_reckon(city.0)?, city)));
    parallel::each_city(due, &mut ledger, content, |(days, city), ledger| {
        let (city, census, coffers, mut people, mut market) = city;
        let rounder = Rounder::new(today.seed(city, "eat"));
        let heads = people.count.max(1) as f32;
        let customers = census.villagers as f32 * content.economy.country.custom.get();
        let means = MEANS.0 + (1.0 - MEANS.0) * (coffers.purse as f32 / heads / MEANS.1).min(1.0);
        let mut basket = Basket { content, market: &mut market, ledger, rounder, means };
        for (id, need) in content.needs.iter() {
            let felt = felt(need, people.prosperity, census);
            let met = if felt == 0.0 && need.refinement {
                0.0
            } else if need.goods.is_empty() {
                (census.served[id] as f32 / heads).min(1.0) * (1.0 - coffers.neglect / 2.0)
            } else {
                let climate = if need.against_cold { city.chill } else { 1.0 };
                // Villagers feed and warm themselves, and come to town for the rest.
                let buyers = if need.is_vital() || need.refinement { heads } else { heads + customers };
                let daily = buyers * need.per_year.get() / DAYS_PER_YEAR as f32;
                let want = days * daily * need.seasons.of(season) * climate;
                if want * felt > 0.0 { basket.fill(need, want * felt) / want } else { felt }
            };
            ease(&mut people.met[id], met.min(1.0), days * MEMORY);
        }
    });
}
