//! Plague, which breeds in large towns and travels with their loads.

use bevy_ecs::prelude::*;
use burgage_content::schema::Boon;
use serde::{Deserialize, Serialize};

use crate::{
    Chronicle, DAYS_PER_YEAR, Entry, Happening,
    city::{City, Deserted, Fabric, Fortune, People, Works},
    clock::WEEKS_PER_YEAR,
    turn::Today,
    words::number,
};

const PLAGUE_DAYS: u32 = 120;
const IMMUNE_DAYS: u32 = 14 * DAYS_PER_YEAR;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plague {
    until: u32,
    /// The share of the people that it would kill in a year.
    pub(crate) deadliness: f32,
}

pub(crate) fn spread_plague(
    today: Today,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<(&City, &People, &mut Fortune, &mut Works, &mut Fabric), Without<Deserted>>,
) {
    let (content, turn) = (today.content(), today.turn());
    let rules = &content.economy.fortune;
    for (city, people, mut fortune, mut works, mut fabric) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        fortune.plague.take_if(|plague| plague.until <= turn);
        let (source, seed) = (fortune.exposed_by.take(), today.seed(city, "plague"));
        let frailty = 1.0 - 0.5 * people.boon(Boon::Health, content);
        let chance = match source {
            Some(_) => rules.contagion.get(),
            None => rules.plague.get() * people.count as f32 / 1000.0 / WEEKS_PER_YEAR,
        };
        if turn < fortune.immune_until || seed.unit() >= chance * frailty {
            continue;
        }
        let toll = rules.plague_toll.get() * frailty * (0.3 + 0.7 * seed.with(0).unit());
        let deadliness = toll * (DAYS_PER_YEAR / PLAGUE_DAYS) as f32;
        fortune.plague = Some(Plague { until: turn + PLAGUE_DAYS, deadliness });
        fortune.immune_until = turn + IMMUNE_DAYS;
        let name = today.name(city.id);
        let (text, cause) = match source {
            Some(source) => (
                format!("The plague reaches {name}."),
                format!("It came with a load from {}.", today.name(source)),
            ),
            None => (
                format!("Plague breaks out in {name}."),
                format!("It bred among {} people living close together.", number(people.count)),
            ),
        };
        let entry = today.entry(city, Happening::Plague, text, cause);
        let about = source.map(|source| today.name(source).to_owned());
        let graves = works.dig_graves("plague", &mut fabric, &today);
        chronicle.record(Entry { at: graves.unwrap_or(entry.at), about, ..entry });
    }
}
