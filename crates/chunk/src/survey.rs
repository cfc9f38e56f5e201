//! What a town's planner needs to know about its grounds.

use std::cell::LazyCell;

use burgage_atlas::{Stretch, Water};
use burgage_layout::{Site, SiteTile};
use rayon::prelude::*;

use crate::{
    coarse::interpolated,
    draft::Room,
    prelude::*,
    stages::{beside, ground, roads, water},
};

/// No lot comes this near to a dungeon's trail.
const TRAIL_VERGE: f32 = 2.5;
/// The side of the squares that are surveyed apart. Each skips what it has none of, and they share the cores.
const BLOCK: i32 = 72;

/// Surveys a city's first grounds. Its water, roads and crags are exactly those of the tiles.
pub fn survey(fields: &Fields, content: &Content, city: CityId) -> Site {
    let site = fields.atlas().site(city);
    let seed = fields.atlas().seed.branch("town").with(city.0.into());
    Site { seed, ..survey_part(fields, content, city, site.grounds().tiles(), site.centre) }
}

/// Surveys other ground, for a ward, a wall or a village of the city.
pub fn survey_part(fields: &Fields, content: &Content, city: CityId, area: Area<Tile>, centre: Tile) -> Site {
    let atlas = fields.atlas();
    let mut ground = grounds(fields, content, area);

    spare_dungeons(fields, &mut ground);
    Site {
        seed: atlas.seed.branch("ward").with(city.0.into()).at(centre),
        centre,
        style: atlas.cultures.get(atlas.site(city).culture.index()).map(|it| it.style).unwrap_or_default(),
        ground,
        relief: interpolated::<8, _>(area, |point| fields.relief(point).elevation),
    }
}

/// Marks the mouth and the trail of each dungeon in the wild as unfit to build on.
fn spare_dungeons(fields: &Fields, ground: &mut Grid<Tile, SiteTile>) {
    let (area, sites) =
        (ground.area(), fields.dungeons_in(ground.area()).map(|id| fields.atlas().dungeon(id)));
    for site in sites.filter(|site| !site.is_under_town) {
        let legs = site.trail.segments().map(|(from, to)| Stretch { from, to, widths: [0.0; 2], start: 0.0 });
        let trail =
            legs.flat_map(|leg| beside(&leg, area).collect::<Vec<_>>()).filter(|it| it.1 < TRAIL_VERGE);
        let mouth = Area::around(site.entrance, Landmark::LONGEST as i32 / 2).intersection(area);
        for tile in trail.map(|(tile, _)| tile).chain(mouth.iter()) {
            if ground[tile] == SiteTile::Land {
                ground[tile] = SiteTile::Rough;
            }
        }
    }
}

fn grounds(fields: &Fields, content: &Content, area: Area<Tile>) -> Grid<Tile, SiteTile> {
    let steps = |length| (0..length).step_by(BLOCK as usize);
    let corners = steps(area.height).flat_map(|y| steps(area.width).map(move |x| area.min.offset(x, y)));
    let blocks: Vec<_> = corners.map(|corner| Area::new(corner, BLOCK, BLOCK).intersection(area)).collect();
    let blocks: Vec<_> =
        blocks.into_par_iter().map(|block| ground_of_block(fields, content, block)).collect();
    let mut ground = Grid::filled(area, SiteTile::Land);
    blocks.iter().for_each(|block| block.iter().for_each(|(tile, &kind)| ground[tile] = kind));
    ground
}

fn ground_of_block(fields: &Fields, content: &Content, area: Area<Tile>) -> Grid<Tile, SiteTile> {
    let (waters, roads) = (water::measure(fields, area), roads::measure(fields, area));
    let (rocky, world) =
        (LazyCell::new(|| ground::rocky(fields, content, area)), fields.atlas().cells().tiles());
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
