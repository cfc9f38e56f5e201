//! What a town's planner needs to know about its grounds.

use burgage_atlas::{CityId, Fields, Water};
use burgage_content::Content;
use burgage_grid::{Area, Grid, Tile};
use burgage_layout::{Ground, Site};

use crate::{
    coarse::interpolated,
    draft::Room,
    stages::{covers, ground, roads, water},
};

/// Surveys a city's grounds. Its water, roads and crags are exactly those of the tiles.
pub fn survey(fields: &Fields, content: &Content, city: CityId) -> Site {
    let atlas = fields.atlas();
    let site = atlas.site(city);
    let area = site.grounds().tiles();
    Site {
        seed: atlas.seed.branch("town").with(city.0.into()),
        centre: site.centre,
        style: atlas.cultures.get(site.culture.index()).map(|culture| culture.style).unwrap_or_default(),
        ground: grounds(fields, content, area),
        relief: interpolated::<8, _>(area, |point| fields.relief(point).elevation),
    }
}

fn grounds(fields: &Fields, content: &Content, area: Area<Tile>) -> Grid<Tile, Ground> {
    let (waters, roads) = (water::measure(fields, area), roads::measure(fields, area));
    let (rocky, world) = (rocky(fields, content, area), fields.atlas().cells().tiles());
    Grid::from_fn(area, |tile| {
        let (water, road) = (waters[tile], roads[tile]);
        match (water.covering(), road.grade) {
            _ if !world.contains(tile) => Ground::Sea,
            (Some(_), Some(_)) => Ground::Bridge,
            (None, Some(_)) => Ground::Road,
            (Some(Water::Sea), None) => Ground::Sea,
            (Some(Water::Lake), None) => Ground::Lake,
            (Some(Water::River), None) => Ground::River,
            (None, None) if rocky[tile] && water.room().max(road.room) == Room::Anything => Ground::Rough,
            (None, None) => Ground::Land,
        }
    })
}

fn rocky(fields: &Fields, content: &Content, area: Area<Tile>) -> Grid<Tile, bool> {
    let mut rocky = ground::rocky(fields, &covers(content), area);
    for (tile, _) in ground::around_centres(fields, area) {
        rocky[tile] = false;
    }
    rocky
}
