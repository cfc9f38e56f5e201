//! Seams that are struck, and seams that are dug to their end and take their mines with them.

use bevy_ecs::prelude::*;
use burgage_content::{Id, schema::NaturalResource};
use burgage_layout::Condition;

use crate::{
    Chronicle, DAYS_PER_YEAR, Entry, Happening,
    city::{City, Deserted, Fabric, Fortune},
    turn::Today,
    words::{counted, one_of},
};

/// Ore no richer than this is too thinly spread ever to run out. A spent seam leaves that much at most.
const LEAN: u8 = 15;
/// The least that a new seam is worth, out of 100.
const STRUCK: u8 = 55;

const FINDS: [&str; 4] = [
    "A landslip laid it bare.",
    "Well-diggers broke into it.",
    "A shepherd found ore in a stream, and followed it up.",
    "A flood cut through the bank that hid it.",
];

/// Once a year, a town with only traces of an ore may find the seam that they come from.
pub(crate) fn strike_seams(
    today: Today,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<(&mut City, &mut Fortune, &mut Fabric), Without<Deserted>>,
) {
    let content = today.content();
    for (mut city, mut fortune, mut fabric) in
        cities.iter_mut().filter(|(city, ..)| today.comes_round(city, DAYS_PER_YEAR))
    {
        for &(land, _) in &content.economy.land.seams {
            let resource = &content.resources[land];
            let seed = today.seed(&city, "strike").branch(&resource.id);
            if !(1..=LEAN).contains(&city.riches[land]) || seed.unit() >= content.economy.land.strike.get() {
                continue;
            }
            city.riches[land] = STRUCK + seed.with(0).below((101 - STRUCK).into()) as u8;
            fortune.dug[land] = 0.0;
            // The census holds what the land gives to each mine.
            fabric.alter();
            let (ore, name) = (resource.name.to_lowercase(), today.name(city.id));
            let text = format!("A great seam of {ore} is struck at {name}.");
            let cause = one_of(FINDS, seed.with(1)).to_owned();
            chronicle.record(today.entry(&city, Happening::Strike, text, cause).naming(ore));
        }
    }
}

pub(crate) fn exhaust_seams(
    today: Today,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<(&mut City, &Fortune, &mut Fabric), Without<Deserted>>,
) {
    let content = today.content();
    for (mut city, fortune, mut fabric) in cities.iter_mut().filter(|(city, ..)| today.is_market_day(city)) {
        for &(land, days) in &content.economy.land.seams {
            if city.riches[land] <= LEAN || fortune.dug[land] == 0.0 {
                continue;
            }
            let luck = city.seed.branch(&content.resources[land].id).unit();
            let rich = days.least as f32 + (days.most - days.least) as f32 * luck;
            if fortune.dug[land] >= f64::from(rich * f32::from(city.riches[land]) / 100.0) {
                city.riches[land] = LEAN.min(city.riches[land] / 4);
                chronicle.record(close_mines(&city, land, &mut fabric, &today));
            }
        }
    }
}

fn close_mines(city: &City, land: Id<NaturalResource>, fabric: &mut Fabric, today: &Today) -> Entry {
    let content = today.content();
    let works_it = |kind| content.buildings[kind].land == Some(land);
    let mines: Vec<_> = fabric.in_use().filter(|building| works_it(building.kind)).cloned().collect();
    for mine in &mines {
        fabric.alter().set_condition(mine.id, Condition::Ruined, today.turn());
    }
    let ore = content.resources[land].name.to_lowercase();
    let text = format!("The {ore} of {} runs out.", today.name(city.id));
    let closing = mines.first().map_or(String::new(), |mine| {
        format!(", and {} must close", counted(mines.len() as u32, &content.buildings[mine.kind].name))
    });
    let cause = format!("The great seam has been dug to its end{closing}.");
    let entry = today.entry(city, Happening::MineExhausted, text, cause).naming(ore);
    Entry { at: mines.first().map_or(entry.at, |mine| mine.bounds.centre()), ..entry }
}
