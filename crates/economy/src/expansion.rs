//! Lays out the ground for a town's next ward, wall or great work.

use burgage_atlas::{DOMAIN_RADIUS, Fields};
use burgage_chunk::survey_part;
use burgage_content::schema::{Course, WorkSite};
use burgage_grid::{CHUNK_SIZE, Polyline};
use burgage_layout::{Site, Surroundings, WARD_REACH, WardPurpose};

use crate::{
    city::{
        Achievements, Buildings, Cities, City, LivingCities, People, Project, Steward, Survey, Today, Works,
    },
    prelude::*,
    read::ReadEconomy,
};

/// The most sites that are surveyed for one ward.
const TRIES: usize = 8;
/// The years before a town that found no room looks again: for a ward, and for a wall.
const RETRY_YEARS: (u32, u32) = (8, 25);
/// No ward's heart is more tiles than this from the centre, which leaves room in the domain for a wall round it.
const FURTHEST_WARD: i32 = (DOMAIN_RADIUS - 7) * CHUNK_SIZE;
/// How many tiles nearer to the centre a ward seems for lying on a road, and by the water.
const ALLURE: (f32, f32) = (45.0, 35.0);
/// How far round a town is surveyed for a wall or a canal, and for an aqueduct.
const OUTSKIRTS: (i32, i32) = (48, 160);
/// The wards outside the last wall that call for a second, and for a third.
const WARDS_TO_WALL: [usize; 2] = [5, 8];
/// The years that an old wall outlasts the closing of a new one.
const OLD_WALL_YEARS: u32 = 8;
/// With fewer lots than this for workshops, a ward is laid out for a watcher who rules the town.
const LAST_LOTS: usize = 4;

/// The other towns that have anything in an area.
pub(crate) fn neighbours(
    fields: &Fields,
    city: CityId,
    area: Area<Tile>,
    town: impl Fn(CityId) -> Option<Arc<Town>>,
) -> Vec<Arc<Town>> {
    let towns = fields.cities_near(area).filter(|&other| other != city).filter_map(town);
    towns.filter(|town| town.reach().overlaps(area)).collect()
}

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
        if !today.comes_round(city, DAYS_PER_YEAR) || steward.taken_over {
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
                let site = surveyor.whole_town(&buildings.town, OUTSKIRTS.0);
                if !buildings.alter().add_wall(surveyor.around(&site)) {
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

struct Surveyor<'a> {
    fields: &'a Fields,
    content: &'a Content,
    city: CityId,
    domain: Area<Tile>,
    neighbours: &'a [Arc<Town>],
    turn: u32,
}

impl Surveyor<'_> {
    fn around<'s>(&'s self, site: &'s Site) -> Surroundings<'s> {
        Surroundings { site, neighbours: self.neighbours, content: self.content, turn: self.turn }
    }

    fn whole_town(&self, town: &Town, outskirts: i32) -> Site {
        let area = town.area().grown(outskirts).intersection(self.domain);
        survey_part(self.fields, self.content, self.city, area, town.centre())
    }

    /// Gives the heart of the new ward.
    fn ward(&self, town: &mut Town, purpose: WardPurpose) -> Option<Tile> {
        let (fields, centre, world) = (self.fields, town.centre(), self.fields.atlas().cells().tiles());
        let allure = |tile: Tile| {
            let (shore, near) = (fields.shore(tile.centre()), Area::around(tile, 14));
            let is_free = world.contains(tile)
                && self.neighbours.iter().all(|other| other.settlement_at(tile).is_none());
            let is_on_a_road = fields.ways_in(near).any(|(_, way)| way.grade().is_some());
            let is_by_water = shore < 30.0 || fields.rivers_in(near).next().is_some();
            (shore > 3.0 && is_free && tile.steps_to(centre) <= FURTHEST_WARD)
                .then(|| ALLURE.0 * f32::from(is_on_a_road) + ALLURE.1 * f32::from(is_by_water))
        };
        town.ward_sites(allure).into_iter().take(TRIES).find(|&heart| {
            let site = survey_part(fields, self.content, self.city, Area::around(heart, WARD_REACH), heart);
            town.add_ward(self.around(&site), purpose)
        })
    }

    fn great_work(&self, town: &mut Town, id: Id<GreatWork>) -> Option<Project> {
        let content = self.content;
        match content.great_works[id].site {
            WorkSite::Precinct(kind) => {
                if !town.has_room_for(content, kind) {
                    self.ward(town, WardPurpose { district: None, has_precinct: true })?;
                }
                town.begin(content, kind, self.turn).map(|building| Project::Great(id, Some(building)))
            }
            WorkSite::Line(course, _) => {
                town.line_of(id).or_else(|| {
                    let site = self
                        .whole_town(town, if course == Course::Aqueduct { OUTSKIRTS.1 } else { OUTSKIRTS.0 });
                    let harbour = town.buildings().filter(|it| content.buildings[it.kind].berths).last();
                    let near = harbour
                        .filter(|_| course == Course::Mole)
                        .map_or(town.centre(), |it| it.bounds.centre());
                    town.add_line(self.around(&site), id, course, near)
                })?;
                Some(Project::Great(id, None))
            }
        }
    }
}
