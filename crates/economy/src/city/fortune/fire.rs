//! Fire, which starts at a hearth and takes the nearest buildings with a share of the stock.

use burgage_content::schema::Season;

use crate::{
    city::{Buildings, Census, City, LivingCities, Market, People, Today},
    ledger::Ledger,
    prelude::*,
};

/// The furthest that a fire leaps from where it began, in tiles.
const REACH: i32 = 26;

/// A town with less than this share of the water that it wants cannot fight a fire well.
const WELL_WATERED: f32 = 0.8;

pub(crate) fn kindle_fires(
    today: Today,
    mut history: ResMut<History>,
    mut ledger: ResMut<Ledger>,
    mut cities: LivingCities<(&City, &People, &Census, &mut Buildings, &mut Market)>,
) {
    let (content, is_summer) = (today.content(), today.clock.season() == Season::Summer);
    for (city, people, census, mut buildings, mut market) in
        cities.iter_mut().filter(|(city, ..)| today.is_market_day(city))
    {
        let (seed, guard) = (today.seed(city, "fire"), people.boon(Boon::Firefighting, content));
        let danger = (1.0 - 0.5 * guard) * if is_summer { 1.9 } else { 0.7 };
        let chance = content.economy.fortune.fire.get() * danger * (census.standing as f32 / 100.0).sqrt();
        if seed.unit() >= chance / WEEKS_PER_YEAR {
            continue;
        }
        let has_hearth =
            |kind: &BuildingKind| (kind.beds > 0 || !kind.uses.is_empty()) && kind.estate.is_none();
        let hearths: Vec<_> =
            buildings.in_use().filter(|building| has_hearth(&content.buildings[building.kind])).collect();
        let Some(origin) = hearths.get(seed.with(0).below(hearths.len())) else { continue };
        let (at, origin) = (origin.bounds.centre(), origin.kind);
        let most = 1 + (seed.with(1).unit() * danger * (3.0 + census.standing as f32 / 16.0)) as usize;
        let burnt = burn(at, REACH, most, census, &mut buildings, &mut market, &mut ledger, today.turn());
        let kind = EventKind::Fire { origin, burnt, lacked_water: guard < WELL_WATERED };
        today.record(&mut history, city, kind).at = at;
    }
}

/// Burns the buildings nearest to a place, with their share of the stock, and counts them. A compound's wall keeps fire out.
pub(crate) fn burn(
    at: Tile,
    reach: i32,
    most: usize,
    census: &Census,
    buildings: &mut Buildings,
    market: &mut Market,
    ledger: &mut Ledger,
    turn: u32,
) -> u32 {
    let exposed = buildings.in_use().filter(|building| !building.is_compound());
    let distances = exposed.map(|building| (building.bounds.centre().steps_to(at), building.id));
    let mut caught: Vec<_> = distances.filter(|&(distance, _)| distance <= reach).collect();
    caught.sort_unstable();
    caught.truncate(most);
    caught.iter().for_each(|&(_, id)| buildings.alter().set_condition(id, Condition::Burnt, turn));
    for (good, stall) in market.iter_mut() {
        let lost = u64::from(stall.stock) * caught.len() as u64
            / u64::from(census.standing).max(caught.len() as u64).max(1);
        stall.stock -= lost as u32;
        ledger.goods[good].lost += lost;
    }
    caught.len() as u32
}
