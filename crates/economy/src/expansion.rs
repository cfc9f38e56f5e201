//! Decides when a town lays out its next ward or wall, and records what was laid out.

use burgage_grid::Polyline;
use burgage_layout::WardPurpose;

use crate::{
    city::{
        Achievements, Buildings, Charge, Cities, City, LivingCities, People, Steward, Survey, Today, Works,
    },
    prelude::*,
    read::ReadEconomy,
    surveyor::{Surveyor, neighbours},
};

/// The years before a town that found no room looks again: for a ward, and for a wall.
const RETRY_YEARS: (u32, u32) = (8, 25);
/// The wards outside the last wall that call for a second, and for a third.
const WARDS_TO_WALL: [usize; 2] = [5, 8];
/// The years that an old wall outlasts the closing of a new one.
const OLD_WALL_YEARS: u32 = 8;
/// With fewer lots than this for workshops, a ward is laid out for a watcher who rules the town.
const LAST_LOTS: usize = 4;

/// Leads a new road or lane through every town and village that it crosses.
pub(crate) fn make_way(world: &mut World, road: &Polyline) {
    let Some(area) = Area::bounding(road.0.iter().copied().map(Tile::containing)) else { return };
    let turn = world.clock().turn();
    for city in world.geography().fields().cities_near(area) {
        let buildings =
            world.resource::<Cities>().get(city).and_then(|entity| world.get_mut::<Buildings>(entity));
        if let Some(mut buildings) = buildings.filter(|it| it.town.is_crossed_by(road)) {
            buildings.touch().make_way(road, turn);
        }
    }
}

/// Once a year a town sees whether it has outgrown its wall, or has one too many.
pub(crate) fn review_walls(
    today: Today,
    mut history: ResMut<History>,
    mut cities: LivingCities<(&City, &Steward, &mut Works, &mut Buildings)>,
) {
    let (content, turn) = (today.content(), today.turn());
    for (city, steward, mut works, mut buildings) in &mut cities {
        let town = &buildings.town;
        if steward.taken_over
            && today.is_market_day(city)
            && works.next_ward <= turn
            && town.workshop_lots_left() < LAST_LOTS
        {
            works.survey = Some(Survey::Ward);
        }
        if !today.comes_round(city, DAYS_PER_YEAR) || !steward.has_charge_of(Charge::Works) {
            continue;
        }
        let is_outgrown = WARDS_TO_WALL
            .get(town.walls_planned().saturating_sub(1))
            .is_some_and(|&it| town.unwalled_wards() >= it);
        if is_outgrown && works.next_wall <= turn && (town.wall_progress() == 100 || town.wall_length() == 0)
        {
            works.survey = Some(Survey::Wall);
        }
        if let Some((wall, outgrown)) =
            town.redundant_wall().filter(|_| content.styles[town.style()].ring_streets)
            && turn >= outgrown + OLD_WALL_YEARS * DAYS_PER_YEAR
        {
            let at = town.head_of(wall).unwrap_or(town.centre());
            buildings.touch().raze(wall, turn);
            today.record(&mut history, city, EventKind::RingStreet).at = at;
        }
    }
}

/// Cities go in order of id, since each takes ground that the next might have wanted.
pub(crate) fn survey_ground(
    today: Today,
    index: Res<Cities>,
    mut history: ResMut<History>,
    mut cities: LivingCities<(&City, &People, &Achievements, &mut Works)>,
    mut towns: Query<&mut Buildings>,
) {
    let (content, turn, fields) = (today.content(), today.turn(), today.geography().fields());
    for &entity in &index.0 {
        let Some((city, people, achievements, mut works)) =
            cities.get_mut(entity).ok().filter(|it| it.3.survey.is_some())
        else {
            continue;
        };
        let domain = today.site(city).domain().tiles();
        let neighbours =
            neighbours(fields, city.id, domain, |it| Some(towns.get(index.of(it)).ok()?.town.clone()));
        let Some(mut buildings) = towns.get_mut(entity).ok().filter(|it| it.town.can_grow()) else {
            (works.survey, works.next_ward, works.next_wall) = (None, u32::MAX, u32::MAX);
            continue;
        };
        let surveyor = Surveyor { fields, content, city: city.id, domain, neighbours: &neighbours, turn };
        let before = buildings.town.roll().count();
        match works.survey.take() {
            Some(Survey::Ward) => {
                let is_typical = today.seed(city, "ward").unit() < 0.5;
                let district =
                    achievements.calling.filter(|_| is_typical).and_then(|it| content.callings[it].district);
                let Some(heart) =
                    surveyor.ward(buildings.alter(), WardPurpose { district, has_precinct: false })
                else {
                    works.next_ward = turn + RETRY_YEARS.0 * DAYS_PER_YEAR;
                    continue;
                };
                let town = &buildings.town;
                let (district, cleared) =
                    (town.districts()[town.district_at(heart).index()].kind, before - town.roll().count());
                let ward = EventKind::Ward { district, people: people.count, cleared: cleared as u32 };
                today.record(&mut history, city, ward).at = heart;
            }
            Some(Survey::Wall) => {
                let is_planned = surveyor.wall(buildings.alter(), &[]);
                if !is_planned {
                    works.next_wall = turn + RETRY_YEARS.1 * DAYS_PER_YEAR;
                }
            }
            Some(Survey::GreatWork(id)) => {
                let Some(project) = surveyor.great_work(buildings.alter(), id) else { continue };
                let reason = content.great_works[id].description.clone();
                works.open(project, reason, &buildings.town, turn, content);
                today.record(&mut history, city, EventKind::GreatWorkBegun { work: id }).at =
                    project.place(&buildings.town);
            }
            None => {}
        }
    }
}
