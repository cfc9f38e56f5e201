//! What befalls a town: harvests, fire, plague and seams that run out.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_content::{
    Content, Id, IdMap,
    schema::{Boon, BuildingKind, Crop, NaturalResource, Season},
};
use burgage_grid::{Cell, Coord, Seed};
use burgage_layout::Condition;
use serde::{Deserialize, Serialize};

use super::{Census, City, Deserted, Fabric, Market, People, Works};
use crate::{
    Chronicle, DAYS_PER_YEAR, Entry, Happening, Ledger,
    clock::{DAYS_PER_SEASON, WEEKS_PER_YEAR},
    turn::Today,
    words::{counted, number, percent},
};

/// Towns in one square of this many cells share most of their weather.
const WEATHER_CELLS: i32 = 56;
/// A harvest in this share of the best or worst is chronicled.
const REMARKABLE: f32 = 0.17;
/// The furthest that a fire leaps from where it began, in tiles.
const FIRE_REACH: i32 = 26;
const PLAGUE_DAYS: u32 = 120;
const IMMUNE_DAYS: u32 = 14 * DAYS_PER_YEAR;

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fortune {
    /// Against an ordinary year.
    pub(crate) harvest: f32,
    pub(crate) plague: Option<Plague>,
    /// Where a load that may carry plague has just come from.
    pub(crate) exposed_by: Option<CityId>,
    immune_until: u32,
    /// Days of one building's work done on each resource.
    dug: IdMap<NaturalResource, f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plague {
    until: u32,
    /// The share of the people that it would kill in a year.
    pub(crate) deadliness: f32,
}

impl Fortune {
    pub(crate) fn fair(content: &Content) -> Self {
        let dug = IdMap::filled(&content.resources, 0.0);
        Self { harvest: 1.0, plague: None, exposed_by: None, immune_until: 0, dug }
    }

    pub(crate) fn dig(&mut self, land: Id<NaturalResource>, days: f32) {
        self.dug[land] += f64::from(days);
    }
}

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
            chronicle.record(Entry { at, ..harvest_entry(city, fortune.harvest, region, &today) });
        }
    }
}

fn harvest_entry(city: &City, harvest: f32, region: Seed, today: &Today) -> Entry {
    let (name, by) = (today.name(city.id), percent((harvest - 1.0).abs()));
    let (happening, text, causes) = if harvest < 1.0 {
        let causes = [
            "Drought parched the region.",
            "A late frost killed the shoots.",
            "Blight spread in a wet spring.",
            "Hail beat the young crops flat.",
            "The fields were too sodden to sow in time.",
        ];
        (Happening::BadHarvest, format!("The crops of {name} fell short by {by}."), causes)
    } else {
        let causes = [
            "Rain came just when it was wanted.",
            "Spring came early.",
            "A hard winter had killed the pests.",
            "No frost came after the sowing.",
            "Spring was warm and showery.",
        ];
        (Happening::GoodHarvest, format!("The crops of {name} were {by} heavier than usual."), causes)
    };
    today.entry(city, happening, text, causes[region.below(causes.len())].to_owned())
}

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
        let has_hearth = |kind: &BuildingKind| kind.beds > 0 || !kind.uses.is_empty();
        let hearths: Vec<_> =
            fabric.in_use().filter(|building| has_hearth(&content.buildings[building.kind])).collect();
        let Some(origin) = hearths.get(seed.with(0).below(hearths.len())).copied().cloned() else { continue };
        let at = origin.bounds.centre();
        let mut caught: Vec<_> =
            (fabric.in_use().map(|building| (building.bounds.centre().steps_to(at), building.id)))
                .filter(|&(distance, _)| distance <= FIRE_REACH)
                .collect();
        caught.sort_unstable();
        caught.truncate(1 + (seed.with(1).unit() * danger * (3.0 + census.standing as f32 / 16.0)) as usize);
        for &(_, id) in &caught {
            fabric.alter().set_condition(id, Condition::Burnt, today.turn());
        }
        for (good, stall) in market.iter_mut() {
            let lost = u64::from(stall.stock) * caught.len() as u64 / u64::from(census.standing);
            stall.stock -= lost as u32;
            ledger.goods[good].lost += lost;
        }
        let text = format!(
            "Fire destroyed {} in {}.",
            counted(caught.len() as u32, "building"),
            today.name(city.id)
        );
        let cause = format!(
            "It began in {}{}{}.",
            counted(1, &content.buildings[origin.kind].name),
            if is_summer { " in the heat of summer" } else { "" },
            if guard < 0.8 { ", and there was too little water to fight it" } else { "" }
        );
        chronicle.record(Entry { at, ..today.entry(city, Happening::Fire, text, cause) });
    }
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
        let cause = match source {
            Some(source) => format!("It came with a load from {}.", today.name(source)),
            None => format!("It bred among {} people living close together.", number(people.count)),
        };
        let text = format!("Plague broke out in {}.", today.name(city.id));
        let entry = today.entry(city, Happening::Plague, text, cause);
        let graves = works.dig_graves("plague", &mut fabric, &today);
        chronicle.record(Entry { at: graves.unwrap_or(entry.at), ..entry });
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
            let resource = &content.resources[land];
            if city.riches[land] == 0 || fortune.dug[land] == 0.0 {
                continue;
            }
            let rich =
                days.least as f32 + (days.most - days.least) as f32 * city.seed.branch(&resource.id).unit();
            if fortune.dug[land] < f64::from(rich * f32::from(city.riches[land]) / 100.0) {
                continue;
            }
            city.riches[land] = 0;
            let works_it = |kind| content.buildings[kind].land == Some(land);
            let mines: Vec<_> = fabric.in_use().filter(|building| works_it(building.kind)).cloned().collect();
            fabric.abandon_all(today.turn(), |building| works_it(building.kind));
            let text = format!("The {} of {} ran out.", resource.name.to_lowercase(), today.name(city.id));
            let cause = match mines.first() {
                Some(mine) => format!(
                    "The seam had been dug to its end, and {} closed.",
                    counted(mines.len() as u32, &content.buildings[mine.kind].name)
                ),
                None => "The seam had been dug to its end.".to_owned(),
            };
            let entry = today.entry(&city, Happening::MineExhausted, text, cause);
            chronicle
                .record(Entry { at: mines.first().map_or(entry.at, |mine| mine.bounds.centre()), ..entry });
        }
    }
}
