//! Fire, which starts at a hearth and takes the nearest buildings with a share of the stock.

use bevy_ecs::prelude::*;
use burgage_content::schema::{Boon, BuildingKind, Season};
use burgage_grid::{Coord, Tile};
use burgage_layout::{BuildingId, Condition};

use crate::{
    Chronicle, Entry, Happening, Ledger,
    city::{Census, City, Deserted, Fabric, Market, People},
    clock::WEEKS_PER_YEAR,
    turn::Today,
    words::{capitalised, counted, one_of},
};

/// The furthest that a fire leaps from where it began, in tiles.
const REACH: i32 = 26;
/// A fire that takes this many buildings is a great one.
const GREAT: u32 = 12;
/// A town with less than this share of the water that it wants cannot fight a fire well.
const WELL_WATERED: f32 = 0.8;

const MISHAPS: [&str; 5] = [
    "A lamp was upset",
    "A chimney caught",
    "Embers were left unraked",
    "A candle was forgotten",
    "Sparks reached the rafters",
];

pub(crate) fn kindle_fires(
    today: Today,
    mut chronicle: ResMut<Chronicle>,
    mut ledger: ResMut<Ledger>,
    mut cities: Query<(&City, &People, &Census, &mut Fabric, &mut Market), Without<Deserted>>,
) {
    let (content, is_summer) = (today.content(), today.clock.season() == Season::Summer);
    for (city, people, census, mut fabric, mut market) in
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
            fabric.in_use().filter(|building| has_hearth(&content.buildings[building.kind])).collect();
        let Some(origin) = hearths.get(seed.with(0).below(hearths.len())) else { continue };
        let (at, origin) = (origin.bounds.centre(), &content.buildings[origin.kind]);
        let most = 1 + (seed.with(1).unit() * danger * (3.0 + census.standing as f32 / 16.0)) as usize;
        let caught = within_reach(&fabric, at, most);
        for &id in &caught {
            fabric.alter().set_condition(id, Condition::Burnt, today.turn());
        }
        for (good, stall) in market.iter_mut() {
            let lost = u64::from(stall.stock) * caught.len() as u64 / u64::from(census.standing);
            stall.stock -= lost as u32;
            ledger.goods[good].lost += lost;
        }
        chronicle.record(Entry { at, ..announce(city, origin, caught.len() as u32, guard, &today) });
    }
}

/// The nearest first. A compound's wall keeps fire out.
fn within_reach(fabric: &Fabric, at: Tile, most: usize) -> Vec<BuildingId> {
    let exposed = fabric.in_use().filter(|building| !building.is_compound());
    let distances = exposed.map(|building| (building.bounds.centre().steps_to(at), building.id));
    let mut near: Vec<_> = distances.filter(|&(distance, _)| distance <= REACH).collect();
    near.sort_unstable();
    near.into_iter().take(most).map(|(_, id)| id).collect()
}

fn announce(city: &City, origin: &BuildingKind, burnt: u32, guard: f32, today: &Today) -> Entry {
    let (name, kind, origin) = (today.name(city.id), origin.spoken(), counted(1, &origin.spoken()));
    let (text, place) = match burnt {
        1 => (format!("{} burns down in {name}.", capitalised(&origin)), String::new()),
        GREAT.. => {
            (format!("A great fire sweeps {name} and takes {burnt} buildings."), format!(" in {origin}"))
        }
        _ => (format!("Fire destroys {burnt} buildings in {name}."), format!(" in {origin}")),
    };
    let worse = match today.clock.season() {
        _ if guard < WELL_WATERED => ", and there was too little water to fight the flames",
        Season::Summer if burnt > 1 => ", and summer had left the roofs dry as tinder",
        _ => "",
    };
    let cause = format!("{}{place}{worse}.", one_of(MISHAPS, today.seed(city, "news")));
    today.entry(city, Happening::Fire, text, cause).counting(burnt).naming(kind)
}
