//! Seams that are struck, and seams that are dug to their end and take their mines with them.

use super::Fortune;
use crate::{
    city::{Buildings, Census, City, LivingCities, Today, Works},
    prelude::*,
};

/// Ore no richer than this is too thinly spread ever to run out. A spent seam leaves that much at most.
pub(crate) const LEAN: u8 = 15;
/// The least that a new seam is worth, out of 100.
const STRUCK: u8 = 55;

/// Once a year, a town with only traces of an ore may find the seam that they come from.
pub(crate) fn strike_seams(
    today: Today,
    mut history: ResMut<History>,
    mut cities: LivingCities<(&mut City, &Census, &mut Fortune, &mut Buildings)>,
) {
    let content = today.content();
    for (mut city, census, mut fortune, mut buildings) in
        cities.iter_mut().filter(|(city, ..)| today.comes_round(city, DAYS_PER_YEAR))
    {
        let chance = content.economy.land.strike.get() * (1.0 + census.advantages.prospecting);
        for &(land, _) in &content.economy.land.seams {
            let resource = &content.resources[land];
            let seed = today.seed(&city, "strike").branch(&resource.id);
            if !(1..=LEAN).contains(&city.riches[land]) || seed.unit() >= chance {
                continue;
            }
            city.riches[land] = STRUCK + seed.with(0).below((101 - STRUCK).into()) as u8;
            fortune.open_seam(land);
            // The census holds what the land gives to each mine.
            buildings.count_again();
            today.record(&mut history, &city, EventKind::Strike { ore: land });
        }
    }
}

pub(crate) fn exhaust_seams(
    today: Today,
    mut history: ResMut<History>,
    mut cities: LivingCities<(&mut City, &Fortune, &mut Works, &mut Buildings)>,
) {
    let content = today.content();
    for (mut city, fortune, mut works, mut buildings) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        for &(land, days) in &content.economy.land.seams {
            if city.riches[land] <= LEAN || fortune.dug[land] == 0.0 {
                continue;
            }
            let luck = city.seed.branch(&content.resources[land].id).unit();
            let rich = days.least as f32 + (days.most - days.least) as f32 * luck;
            if fortune.dug[land] >= f64::from(rich * f32::from(city.riches[land]) / 100.0) {
                close_seam(&mut city, land, &mut works, &mut buildings, &mut history, &today);
            }
        }
    }
}

/// Leaves only traces of an ore, and closes its mines. Gives the event.
pub(crate) fn close_seam<'h>(
    city: &mut City,
    land: Id<NaturalResource>,
    works: &mut Works,
    buildings: &mut Buildings,
    history: &'h mut History,
    today: &Today,
) -> &'h mut burgage_history::Event {
    let content = today.content();
    let works_it = |kind| content.buildings[kind].land == Some(land);
    city.riches[land] = LEAN.min(city.riches[land] / 4);
    while let Some(id) = works.sites.iter().find(|it| it.project.kind().is_some_and(works_it)).map(|it| it.id)
    {
        works.cancel(id, buildings, today.turn());
    }
    buildings.count_again();
    let mines: Vec<_> = buildings.in_use().filter(|building| works_it(building.kind)).cloned().collect();
    for mine in &mines {
        buildings.alter().set_condition(mine.id, Condition::Ruined, today.turn());
    }
    let strike = history.since(city.id, 0).find(|event| event.kind == EventKind::Strike { ore: land });
    let cause = strike.map(|event| event.id);
    let closed = mines.first().map(|mine| (mine.kind, mines.len() as u32));
    let event = today.record(history, city, EventKind::MineExhausted { ore: land, closed });
    (event.at, event.cause) = (mines.first().map_or(event.at, |mine| mine.bounds.centre()), cause);
    event
}
