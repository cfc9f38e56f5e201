//! Founds a town during the game, by the same rule that placed the first cities, or from a village.

use burgage_atlas::{Route, TOWN_RADIUS, VillageId};

use crate::{
    prelude::*,
    stages::{
        cities::{Rule, SPACING},
        cultures::Namer,
        routes::Roads,
        survey::Survey,
    },
    tools::{raster::squared, spread::Spread},
};

/// How many cells settlers go from home.
const RANGE: i32 = 26;
/// The survey goes this much further, to see the water near every candidate and to let roads go round things.
const MARGIN: i32 = 6;

/// Adds a town of the parent's culture near it on the same landmass, with a road to the first city on the way home.
///
/// `is_built_up` says which cells have streets. Changes nothing if there is no room.
pub fn found_daughter(
    atlas: &mut Atlas,
    content: &Content,
    parent: CityId,
    seed: Seed,
    is_built_up: impl Fn(Cell) -> bool + Sync,
) -> Option<CityId> {
    let home = atlas.sites.get(parent.index())?;
    let survey = survey_round(atlas, home);
    let mut outskirts = Outskirts::new(atlas, content, &survey, home);

    // A town would build over an entrance or its trail.
    let trails = atlas.dungeons.iter().filter_map(|site| site.trail_bounds());
    let wild_ways: Vec<_> = trails
        .map(|trail| trail.cells().grown(TOWN_RADIUS))
        .filter(|way| way.overlaps(survey.area()))
        .collect();
    let is_free = |cell: Cell| {
        cell.steps_to(home.cell) <= RANGE
            && outskirts.has_room(cell)
            && !outskirts.roads.passes(cell)
            && wild_ways.iter().all(|way| !way.contains(cell))
    };
    let nearness = |cell| {
        let way = outskirts.from_home.reach(cell).filter(|_| is_free(cell));
        way.map_or(0.0, |way| 1.0 / squared(way.cost as f32))
    };
    let rule = Rule::new(atlas, content, &survey);
    let is_empty =
        |&cell: &Cell| rule.has_room(cell) && !Area::around(cell, TOWN_RADIUS - 1).iter().any(&is_built_up);
    let cell = rule.draw_lots(seed.branch("site"), nearness).into_iter().find(is_empty)?;

    let mut site = CitySite { culture: home.culture, ..rule.site(cell) };
    site.name = Namer::new(atlas, content).new_town(&site, &survey, seed.branch("name"));
    let road = outskirts.road_to(&site)?;
    Some(add(atlas, site, road))
}

/// Makes a village a town, if it is as far from the others as a new town must be.
pub fn charter_village(atlas: &mut Atlas, content: &Content, id: VillageId) -> Option<CityId> {
    let village = atlas.village(id);
    let (home, cell) = (atlas.site(village.city), village.centre.cell());
    if atlas.sites.iter().any(|site| site.cell.steps_to(cell) <= SPACING)
        || !atlas.cells().grown(-TOWN_RADIUS).contains(cell)
    {
        return None;
    }
    let survey = survey_round(atlas, home);
    let rule = Rule::new(atlas, content, &survey);
    let (name, centre) = (village.name.clone(), village.centre);
    let site =
        rule.has_room(cell).then(|| CitySite { name, centre, culture: home.culture, ..rule.site(cell) })?;
    let road = Outskirts::new(atlas, content, &survey, home).road_to(&site)?;
    let town = add(atlas, site, road);
    Arc::make_mut(&mut atlas.villages[id.index()]).became = Some(town);
    Some(town)
}

fn add(atlas: &mut Atlas, site: CitySite, road: Route) -> CityId {
    let town = road.to;
    atlas.sites.push(site);
    atlas.routes.push(Arc::new(road));
    town
}

fn survey_round(atlas: &Atlas, home: &CitySite) -> Survey {
    Survey::of(atlas, Area::around(home.cell, RANGE + MARGIN).intersection(atlas.cells()))
}

/// The country round a town, and the ways home from it.
struct Outskirts<'a> {
    atlas: &'a Atlas,
    neighbours: Vec<CityId>,
    roads: Roads<'a>,
    from_home: Spread,
}

impl<'a> Outskirts<'a> {
    fn new(atlas: &'a Atlas, content: &Content, survey: &'a Survey, home: &CitySite) -> Self {
        let is_near = |city: &CityId| survey.area().grown(SPACING).contains(atlas.site(*city).cell);
        let roads = Roads::among_towns(atlas, content, survey);
        let from_home = roads.spread_from(&[home.cell]);
        Self { atlas, neighbours: atlas.city_ids().filter(is_near).collect(), roads, from_home }
    }

    fn has_room(&self, cell: Cell) -> bool {
        self.neighbours.iter().all(|&city| self.atlas.site(city).cell.steps_to(cell) > SPACING)
    }

    /// From the first city on the way home.
    fn road_to(&mut self, site: &CitySite) -> Option<Route> {
        self.from_home.reach(site.cell)?;
        let mut way = self.from_home.way_back(site.cell);
        let city_at =
            |cell: Cell| self.neighbours.iter().copied().find(|&city| self.atlas.site(city).cell == cell);
        let (steps, nearest) =
            way.iter().enumerate().find_map(|(steps, &cell)| Some((steps, city_at(cell)?)))?;
        way.truncate(steps + 1);
        way.reverse();
        if !self.roads.passes(site.cell) {
            self.roads.pin(site.cell, site.centre);
        }
        Some(self.roads.lay(nearest, CityId(self.atlas.sites.len() as u32), way))
    }
}
