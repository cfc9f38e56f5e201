//! Good years and bad, which neighbouring towns mostly share.

use burgage_content::schema::Crop;
use burgage_grid::Cell;
use burgage_history::{DAYS_PER_SEASON, Weather};

use super::Fortune;
use crate::{
    city::{Buildings, City, LivingCities, Today},
    prelude::*,
};

/// Towns in one square of this many cells share most of their weather.
pub(crate) const WEATHER_CELLS: i32 = 56;
/// Luck this close to the best or the worst is chronicled.
const REMARKABLE: f32 = 0.2;

/// The year's crops are settled on the first day of summer, and show in the fields until winter.
pub(crate) fn settle_harvests(
    today: Today,
    mut history: ResMut<History>,
    mut cities: LivingCities<(&City, &mut Fortune, &mut Buildings)>,
) {
    if today.day_of_year() == 3 * DAYS_PER_SEASON {
        for (_, mut fortune, mut buildings) in &mut cities {
            fortune.weather = None;
            buildings.clear_crops();
        }
    }
    if today.day_of_year() != DAYS_PER_SEASON {
        return;
    }
    let (content, year) = (today.content(), today.atlas().seed.branch("weather").with(today.turn().into()));
    let bounds = content.economy.fortune.harvest;
    for (city, mut fortune, mut buildings) in &mut cities {
        let cell = today.site(city).cell;
        let region = year.at(Cell::new(cell.x / WEATHER_CELLS, cell.y / WEATHER_CELLS));
        let luck =
            0.35 * (region.with(0).unit() + region.with(1).unit()) + 0.3 * today.seed(city, "crop").unit();
        fortune.fate.take_if(|fate| fate.1 < today.turn());
        let luck = fortune.fate.map_or(luck, |fate| f32::from(fate.2));
        let extreme = if luck < 0.5 { bounds.least } else { bounds.most };
        fortune.harvest = 1.0 + (extreme.get() - 1.0) * (2.0 * luck - 1.0).abs();
        if (REMARKABLE..1.0 - REMARKABLE).contains(&luck) {
            continue;
        }
        if let Some(at) = buildings.show_crops(if luck < 0.5 { Crop::Failed } else { Crop::Heavy }, content) {
            let weather = match fortune.fate {
                Some((.., false)) => Weather::Blight,
                _ => region.pick(if luck < 0.5 { Weather::BAD } else { Weather::GOOD }),
            };
            fortune.weather = Some(weather);
            let percent = (100.0 * (fortune.harvest - 1.0).abs()).round() as u32;
            let event = today.record(&mut history, city, EventKind::Harvest { weather, percent });
            (event.at, event.cause) = (at, fortune.fate.map(|fate| fate.0));
        }
    }
}
