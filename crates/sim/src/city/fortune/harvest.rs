//! Good years and bad, which neighbouring towns mostly share.

use bevy_ecs::prelude::*;
use burgage_content::schema::Crop;
use burgage_grid::{Cell, Seed};

use crate::{
    Chronicle, Entry, Happening,
    city::{City, Deserted, Fabric, Fortune},
    clock::DAYS_PER_SEASON,
    turn::Today,
    words::{one_of, percent},
};

/// Towns in one square of this many cells share most of their weather.
const WEATHER_CELLS: i32 = 56;
/// Luck this close to the best or the worst is chronicled.
const REMARKABLE: f32 = 0.2;

const BAD_WEATHER: [&str; 5] = [
    "Drought has parched the region.",
    "A late frost killed the shoots.",
    "Blight spread in a wet spring.",
    "Hail beat the young crops flat.",
    "The ground was too sodden to sow in time.",
];
const GOOD_WEATHER: [&str; 5] = [
    "Rain came just when it was wanted.",
    "Spring came early.",
    "A hard winter killed the pests.",
    "No frost came after the sowing.",
    "Spring was warm and showery.",
];

/// The year's crops are settled on the first day of summer, and show in the fields until winter.
pub(crate) fn settle_harvests(
    today: Today,
    mut chronicle: ResMut<Chronicle>,
    mut cities: Query<(&City, &mut Fortune, &mut Fabric), Without<Deserted>>,
) {
    if today.day_of_year() == 3 * DAYS_PER_SEASON {
        cities.iter_mut().for_each(|(.., mut fabric)| fabric.clear_crops());
    }
    if today.day_of_year() != DAYS_PER_SEASON {
        return;
    }
    let (content, year) = (today.content(), today.atlas().seed.branch("weather").with(today.turn().into()));
    let bounds = content.economy.fortune.harvest;
    for (city, mut fortune, mut fabric) in &mut cities {
        let cell = today.site(city).cell;
        let region = year.at(Cell::new(cell.x / WEATHER_CELLS, cell.y / WEATHER_CELLS));
        let luck =
            0.35 * (region.with(0).unit() + region.with(1).unit()) + 0.3 * today.seed(city, "crop").unit();
        let extreme = if luck < 0.5 { bounds.least } else { bounds.most };
        fortune.harvest = 1.0 + (extreme.get() - 1.0) * (2.0 * luck - 1.0).abs();
        if (REMARKABLE..1.0 - REMARKABLE).contains(&luck) {
            continue;
        }
        if let Some(at) = fabric.show_crops(if luck < 0.5 { Crop::Failed } else { Crop::Heavy }, content) {
            chronicle.record(Entry { at, ..announce(city, fortune.harvest, region, &today) });
        }
    }
}

fn announce(city: &City, harvest: f32, region: Seed, today: &Today) -> Entry {
    let (name, by) = (today.name(city.id), percent((harvest - 1.0).abs()));
    let (happening, texts, causes) = if harvest < 1.0 {
        let texts = [
            format!("The crops of {name} fall short by {by}."),
            format!("{name} will reap {by} less than usual."),
            format!("The fields of {name} stand thin, {by} short of a fair year."),
        ];
        (Happening::BadHarvest, texts, BAD_WEATHER)
    } else {
        let texts = [
            format!("The crops of {name} are {by} heavier than usual."),
            format!("{name} will reap {by} more than usual."),
            format!("The fields of {name} stand thick, {by} above a fair year."),
        ];
        (Happening::GoodHarvest, texts, GOOD_WEATHER)
    };
    let (text, cause) = (one_of(texts, today.seed(city, "news")), one_of(causes, region).to_owned());
    today.entry(city, happening, text, cause).counting((100.0 * (harvest - 1.0).abs()).round() as u32)
}
