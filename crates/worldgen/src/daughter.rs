//! Founds a town during the game, by the same rule that placed the first cities.

use burgage_atlas::{Route, TOWN_RADIUS};

use crate::{
    prelude::*,
    stages::{
        cities::{Rule, SPACING},
        cultures::Namer,
        routes::Roads,
        survey::Survey,
    },
    tools::raster::squared,
};

/// How many cells settlers go from home.
const RANGE: i32 = 22;
/// The survey goes this much further, to see the water near every candidate and to let roads go round things.
const MARGIN: i32 = 6;

/// Adds a town of the parent's culture near it on the same landmass, with a road to the first city on the way home.
///
/// Changes nothing if there is no room.
pub fn found_daughter(atlas: &mut Atlas, content: &Content, parent: CityId, seed: Seed) -> Option<CityId> {
    let (site, road) = plan(atlas, content, atlas.sites.get(parent.index())?, seed)?;
    let daughter = road.to;
    atlas.sites.push(site);
    atlas.routes.push(Arc::new(road));
    Some(daughter)
}

fn plan(atlas: &Atlas, content: &Content, parent: &CitySite, seed: Seed) -> Option<(CitySite, Route)> {
    let area = Area::around(parent.cell, RANGE + MARGIN).intersection(atlas.cells());
    let survey = Survey::of(atlas, area);
    let neighbours: Vec<_> =
        atlas.city_ids().filter(|&city| area.grown(SPACING).contains(atlas.site(city).cell)).collect();
    let mut roads = Roads::new(atlas, content, &survey);
    neighbours.iter().for_each(|&city| roads.spare(atlas.site(city).grounds()));
    let from_home = roads.spread_from(&[parent.cell]);

    // A town would build over an entrance or its trail.
    let trails = atlas.dungeons.iter().filter_map(|site| site.trail_bounds());
    let wild_ways: Vec<_> =
        trails.map(|trail| trail.cells().grown(TOWN_RADIUS)).filter(|way| way.overlaps(area)).collect();
    let is_free = |cell: Cell| {
        cell.steps_to(parent.cell) <= RANGE
            && neighbours.iter().all(|&city| atlas.site(city).cell.steps_to(cell) > SPACING)
            && !roads.passes(cell)
            && wild_ways.iter().all(|way| !way.contains(cell))
    };
    let nearness = |cell| {
        from_home.reach(cell).filter(|_| is_free(cell)).map_or(0.0, |way| 1.0 / squared(way.cost as f32))
    };
    let rule = Rule::new(atlas, content, &survey);
    let cell = rule.draw_lots(seed.branch("site"), nearness).into_iter().find(|&cell| rule.has_room(cell))?;

    let mut site = CitySite { culture: parent.culture, ..rule.site(cell) };
    site.name = Namer::new(atlas, content).new_town(&site, &survey, seed.branch("name"));

    let mut way = from_home.way_back(cell);
    let city_at = |cell: Cell| neighbours.iter().copied().find(|&city| atlas.site(city).cell == cell);
    let (steps, nearest) = way.iter().enumerate().find_map(|(steps, &cell)| Some((steps, city_at(cell)?)))?;
    way.truncate(steps + 1);
    way.reverse();
    roads.pin(&site);
    let road = roads.lay(nearest, CityId(atlas.sites.len() as u32), way);
    Some((site, road))
}
