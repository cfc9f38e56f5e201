//! Seams that are dug to their end, and take their mines with them.

use bevy_ecs::prelude::*;
use burgage_layout::Condition;

use crate::{
    Chronicle, Entry, Happening,
    city::{City, Deserted, Fabric, Fortune},
    turn::Today,
    words::counted,
};

/// Ore no richer than this is too thinly spread ever to run out. A spent seam leaves that much at most.
const LEAN: u8 = 15;

pub(crate) fn exhaust_seams(
    today: Today,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<(&mut City, &Fortune, &mut Fabric), Without<Deserted>>,
) {
    let content = today.content();
    for (mut city, fortune, mut fabric) in cities.iter_mut().filter(|(city, ..)| today.is_market_day(city)) {
        for &(land, days) in &content.economy.land.seams {
            let resource = &content.resources[land];
            if city.riches[land] <= LEAN || fortune.dug[land] == 0.0 {
                continue;
            }
            let rich =
                days.least as f32 + (days.most - days.least) as f32 * city.seed.branch(&resource.id).unit();
            if fortune.dug[land] < f64::from(rich * f32::from(city.riches[land]) / 100.0) {
                continue;
            }
            city.riches[land] = LEAN.min(city.riches[land] / 4);
            let works_it = |kind| content.buildings[kind].land == Some(land);
            let mines: Vec<_> = fabric.in_use().filter(|building| works_it(building.kind)).cloned().collect();
            for mine in &mines {
                fabric.alter().set_condition(mine.id, Condition::Ruined, today.turn());
            }
            let text = format!("The {} of {} runs out.", resource.name.to_lowercase(), today.name(city.id));
            let closing = mines.first().map_or(String::new(), |mine| {
                format!(
                    ", and {} must close",
                    counted(mines.len() as u32, &content.buildings[mine.kind].name)
                )
            });
            let cause = format!("The great seam has been dug to its end{closing}.");
            let entry = today.entry(&city, Happening::MineExhausted, text, cause);
            chronicle
                .record(Entry { at: mines.first().map_or(entry.at, |mine| mine.bounds.centre()), ..entry });
        }
    }
}
