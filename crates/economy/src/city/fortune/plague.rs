//! Plague, which breeds in large towns and travels with their loads.

use super::Fortune;
use crate::{
    city::{Buildings, Census, City, LivingCities, People, Today, Works},
    prelude::*,
};

const PLAGUE_DAYS: u32 = 120;
const IMMUNE_DAYS: u32 = 14 * DAYS_PER_YEAR;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plague {
    until: u32,
    /// The share of the people that it would kill in a year.
    pub deadliness: f32,
}

impl Plague {
    /// `toll` is the share of the people that it kills in all.
    pub(crate) fn break_out(fortune: &mut Fortune, toll: f32, turn: u32) {
        let deadliness = toll * (DAYS_PER_YEAR / PLAGUE_DAYS) as f32;
        (fortune.plague, fortune.immune_until) =
            (Some(Self { until: turn + PLAGUE_DAYS, deadliness }), turn + IMMUNE_DAYS);
    }
}

pub(crate) fn spread_plague(
    today: Today,
    mut history: ResMut<History>,
    mut cities: LivingCities<(&City, &People, &Census, &mut Fortune, &mut Works, &mut Buildings)>,
) {
    let (content, turn) = (today.content(), today.turn());
    let rules = &content.economy.fortune;
    for (city, people, census, mut fortune, mut works, mut buildings) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        fortune.plague.take_if(|plague| plague.until <= turn);
        let (source, seed) = (fortune.exposed_by.take(), today.seed(city, "plague"));
        let frailty = (1.0 - 0.5 * people.boon(Boon::Health, content)) * (1.0 - census.advantages.health);
        let chance = match source {
            Some(_) => rules.contagion.get(),
            None => rules.plague.get() * people.count as f32 / 1000.0 / WEEKS_PER_YEAR,
        };
        if turn < fortune.immune_until || seed.unit() >= chance * frailty {
            continue;
        }
        let toll = rules.plague_toll.get() * frailty * (0.3 + 0.7 * seed.with(0).unit());
        Plague::break_out(&mut fortune, toll, turn);
        let cause = source
            .and_then(|source| history.latest(source, Category::Plague, turn.saturating_sub(DAYS_PER_YEAR)));
        let graves = works.dig_graves("plague", &mut buildings, &today);
        let event = today.record(&mut history, city, EventKind::Plague { source, people: people.count });
        (event.at, event.cause) = (graves.unwrap_or(event.at), cause);
    }
}
