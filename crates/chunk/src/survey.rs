//! What a town's planner needs to know about its grounds.

use burgage_atlas::Water;
use burgage_layout::{Site, SiteTile};

use crate::{
    coarse::interpolated,
    draft::Room,
    prelude::*,
    stages::{ground, roads, water},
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

fn grounds(fields: &Fields, content: &Content, area: Area<Tile>) -> Grid<Tile, SiteTile> {
    let (waters, roads) = (water::measure(fields, area), roads::measure(fields, area));
    let (rocky, world) = (ground::rocky(fields, content, area), fields.atlas().cells().tiles());
    Grid::from_fn(area, |tile| {
        let (water, road) = (waters[tile], roads[tile]);
        match (water.covering(), road.grade) {
            _ if !world.contains(tile) => SiteTile::Sea,
            (Some(_), Some(_)) => SiteTile::Bridge,
            (None, Some(_)) => SiteTile::Road,
            (Some(Water::Sea), None) => SiteTile::Sea,
            (Some(Water::Lake), None) => SiteTile::Lake,
            (Some(Water::River), None) => SiteTile::River,
            (None, None) if rocky[tile] && water.room().max(road.room) == Room::Anything => SiteTile::Rough,
            (None, None) => SiteTile::Land,
        }
    })
}
