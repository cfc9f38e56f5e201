//! What strangers bring to a town: trade that passes through, cargoes by sea, and pilgrims.

use super::{Census, Cities, City, Coffers, LivingCities, People, Today};
use crate::{ledger::Ledger, prelude::*, rounding::ease};

/// How far one week moves the usual figures. They remember about two years.
const MEMORY: f32 = 0.01;
/// The share of a shrine's fame that is left a week later. It halves in about sixty years.
const FAME_KEPT: f32 = 0.99977;
/// The coin that a famous shrine draws in a day, for each person in the town and its partners.
const OFFERINGS: f32 = 0.12;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Visitors {
    /// Other towns' loads that come this way.
    pub passing: Takings,
    /// Its own loads, in and out, that go by ship.
    pub by_sea: Takings,
    pub pilgrims: Takings,
    /// 1 just after a wonder at its shrine.
    pub fame: f32,
}

/// Coin's worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Takings {
    week: f32,
    /// In a usual day.
    pub usual: f32,
}

impl Takings {
    pub(crate) fn add(&mut self, coin: f32) {
        self.week += coin;
    }

    fn close_week(&mut self) {
        ease(&mut self.usual, std::mem::take(&mut self.week) / DAYS_PER_WEEK as f32, MEMORY);
    }
}

/// Each week a shrine may work a wonder, and pilgrims leave their coin at those that are famous.
pub(crate) fn welcome_pilgrims(
    today: Today,
    index: Res<Cities>,
    mut ledger: ResMut<Ledger>,
    mut history: ResMut<History>,
    peoples: Query<&People>,
    mut cities: LivingCities<(&City, &Census, &mut Visitors, &mut Coffers)>,
) {
    let content = today.content();
    for (city, census, mut visitors, mut coffers) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        visitors.fame *= if visitors.fame > 0.01 { FAME_KEPT } else { 0.0 };
        let is_lucky =
            today.seed(city, "wonder").unit() < content.economy.fortune.wonder.get() / WEEKS_PER_YEAR;
        if is_lucky && content.people.temples.iter().any(|&kind| census.counts[kind] > 0) {
            visitors.fame = 1.0;
            today.record(&mut history, city, EventKind::Wonder);
        }
        let draw = visitors.fame + census.advantages.pilgrims;
        if draw > 0.0 {
            let near = today.network().partners(city.id).iter().map(|journey| journey.city).chain([city.id]);
            let faithful: u32 =
                peoples.iter_many(near.map(|id| index.of(id))).map(|people| people.count).sum();
            let offered = (draw * OFFERINGS * faithful as f32 * DAYS_PER_WEEK as f32) as u32;
            coffers.purse += u64::from(offered);
            ledger.coin.country_trade += u64::from(offered);
            visitors.pilgrims.add(offered as f32);
        }
        let Visitors { passing, by_sea, pilgrims, .. } = &mut *visitors;
        [passing, by_sea, pilgrims].into_iter().for_each(Takings::close_week);
    }
}
