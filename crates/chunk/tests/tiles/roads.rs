//! Routes can be followed on the tiles.

use std::collections::HashSet;

use burgage_atlas::{Route, RouteKind};
use burgage_content::schema::Terrain;

use super::*;

/// How far from its line a new road may stray in a town, in tiles.
const DETOUR: i32 = 40;

fn routes(sources: &Sources, kind: RouteKind) -> impl Iterator<Item = &Route> {
    sources.fields.atlas().routes.iter().map(|route| &**route).filter(move |route| route.kind == kind)
}

fn tiles_along(route: &Route) -> impl Iterator<Item = Tile> {
    route.line.segments().flat_map(|(from, to)| {
        let steps = from.distance(to).ceil().max(1.0);
        (0..=steps as u32).map(move |step| Tile::containing(from.lerp(to, step as f32 / steps)))
    })
}

/// Walks every road from centre to centre, keeping within `verge` of each tile of its line.
fn walk_roads(sources: &Sources, verge: impl Fn(Tile) -> i32) -> usize {
    let (atlas, mut cache) = (sources.fields.atlas(), TileCache::default());
    let walk = |road: &&Route| {
        let mut unvisited: HashSet<_> =
            tiles_along(road).flat_map(|tile| Area::around(tile, verge(tile)).iter()).collect();
        let (goal, mut frontier) = (atlas.site(road.to).centre, vec![atlas.site(road.from).centre]);
        while let Some(tile) = frontier.pop() {
            if unvisited.remove(&tile) && cache.get(sources, tile).is_walkable(&sources.content) {
                if tile == goal {
                    return;
                }
                frontier.extend(tile.neighbours4());
            }
        }
        panic!("in {:?}, the road from {:?} to {:?} is blocked", atlas.settings, road.from, road.to);
    };
    routes(sources, RouteKind::Road).inspect(walk).count()
}

#[test]
fn every_road_can_be_walked_from_centre_to_centre() {
    assert!(WORLDS.iter().map(|sources| walk_roads(sources, |_| 1)).sum::<usize>() > 20);
}

#[test]
fn every_road_can_be_walked_through_towns_of_every_age() {
    assert!(SETTLED.iter().map(|sources| walk_roads(sources, |_| 2)).sum::<usize>() > 10);
}

#[test]
fn a_daughters_road_can_be_walked_though_it_may_go_round_what_was_built_before_it() {
    for sources in &*COLONISED {
        walk_roads(sources, |tile| if sources.town_at(tile).is_some() { DETOUR } else { 1 });
    }
    let towns = |worlds: &[Sources]| worlds.iter().map(|sources| sources.towns.len()).sum::<usize>();
    assert!(towns(&COLONISED) >= towns(&SETTLED) + 4);
}

#[test]
fn every_centre_is_dry_and_open() {
    for sources in WORLDS.iter().chain(&*COLONISED) {
        for site in &sources.fields.atlas().sites {
            let tile = *sources.chunk(site.cell).get(site.centre);
            assert_eq!(sources.fields.water(site.centre.centre()), None, "{site:?}");
            assert!(tile.is_walkable(&sources.content), "{site:?}");
        }
    }
}

#[test]
fn sea_lanes_stay_on_water_between_their_shores() {
    let mut afloat = 0;
    for sources in &*WORLDS {
        let mut cache = TileCache::default();
        for lane in routes(sources, RouteKind::Sea) {
            let ends = [lane.line.0[0], *lane.line.0.last().unwrap()];
            for tile in
                tiles_along(lane).filter(|tile| ends.iter().all(|end| end.distance(tile.centre()) > 4.0))
            {
                let ground = cache.get(sources, tile).ground;
                let is_water = sources.content.tiles[ground].terrain == Terrain::Water;
                let decks = [sources.content.land.bridge, sources.content.land.stone_bridge];
                assert!(is_water || decks.contains(&ground), "a lane runs aground at {tile:?}");
                afloat += 1;
            }
        }
    }
    assert!(afloat > 1000);
}
