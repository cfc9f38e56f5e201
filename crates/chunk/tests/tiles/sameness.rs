//! A tile is the same whichever way it is generated.

use burgage_atlas::{RouteKind, Water};
use burgage_chunk::{TileData, survey};
use burgage_layout::SiteTile;
use rayon::ThreadPoolBuilder;

use super::*;

#[test]
fn chunks_are_the_same_in_any_order_and_on_any_number_of_threads() {
    for sources in &*SETTLED {
        let cells = some_cells(sources, 12);
        let in_order: Vec<_> = cells.iter().map(|&cell| sources.chunk(cell)).collect();
        for threads in [1, 2, 7] {
            let fresh =
                Sources { fields: Arc::new(Fields::new(sources.fields.atlas().clone())), ..sources.clone() };
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let backwards: Vec<_> =
                pool.install(|| cells.par_iter().rev().map(|&cell| fresh.chunk(cell)).collect());
            assert!(backwards.iter().rev().eq(&in_order), "with {threads} threads");
        }
    }
}

#[test]
fn margins_agree_with_neighbours() {
    for sources in &*SETTLED {
        let mut cache = TileCache::default();
        for chunk in some_cells(sources, 12).into_iter().map(|cell| sources.chunk(cell)) {
            let chunk = sources.opened(&chunk, chunk.floor());
            for tile in chunk.area().grown(MARGIN).iter() {
                assert_eq!(chunk.get(tile), cache.get(sources, tile), "at {tile:?}");
            }
        }
    }
}

#[test]
fn beyond_the_margin_and_beyond_the_world_is_void() {
    let sources = &WORLDS[0];
    let corner = sources.fields.atlas().cells().min;
    let chunk = sources.chunk(corner);
    assert_ne!(*chunk.get(chunk.area().min), TileData::default());
    for tile in [chunk.area().min.offset(-1, 0), chunk.area().max().offset(MARGIN + 1, 0)] {
        assert_eq!(*chunk.get(tile), TileData::default());
        assert!(!chunk.get(tile).is_walkable(&sources.content));
        assert!(chunk.get(tile).blocks_sight(&sources.content));
    }
}

#[test]
fn a_survey_has_exactly_the_water_roads_and_crags_of_the_tiles() {
    let mut seen = Vec::new();
    for sources @ Sources { content, fields, .. } in &*WORLDS {
        let (land, mut cache) = (&content.land, TileCache::default());
        for city in fields.atlas().city_ids().take(2) {
            let site = survey(fields, content, city);
            for tile in site.ground.area().intersection(fields.atlas().cells().tiles()).iter() {
                let TileData { ground, object, .. } = *cache.get(sources, tile);
                let expected = match ground {
                    ground if ground == land.bridge => SiteTile::Bridge,
                    _ if object == Some(land.crag) => SiteTile::Rough,
                    ground if ground == land.river => SiteTile::River,
                    ground if land.roads.contains(&ground) => SiteTile::Road,
                    ground if ![land.sea, land.lake, land.shallows].contains(&ground) => SiteTile::Land,
                    _ if fields.water(tile.centre()) == Some(Water::Lake) => SiteTile::Lake,
                    _ => SiteTile::Sea,
                };
                assert_eq!(site.ground[tile], expected, "at {tile:?}");
                if !seen.contains(&expected) {
                    seen.push(expected);
                }
            }
        }
    }
    assert_eq!(seen.len(), 7, "the sites had only {seen:?}");
}

#[test]
fn a_chunk_that_changes_has_a_new_revision() {
    let (wild, before) = (&WORLDS[0], &SETTLED[0]);
    let road = before.fields.atlas().routes.iter().find(|route| route.kind == RouteKind::Road);
    let city = road.expect("the world has a road").from;
    let mut atlas = Atlas::clone(before.fields.atlas());
    atlas.routes.iter_mut().step_by(2).for_each(|route| Arc::make_mut(route).grade = 2);
    let repaved = Sources { fields: Arc::new(before.fields.with_atlas(Arc::new(atlas))), ..before.clone() };
    let mut thinned = before.clone();
    for building in before.towns[city.index()].buildings().step_by(9) {
        Arc::make_mut(&mut thinned.towns[city.index()]).clear(building.id, 2);
    }
    let cells: Area<_> = before.fields.atlas().site(city).grounds().grown(2);
    for after in [&repaved, &thinned, wild] {
        let kept: Vec<_> =
            cells.iter().filter(|&cell| before.revision(cell) == after.revision(cell)).collect();
        assert!(!kept.is_empty() && kept.len() < cells.len());
        for cell in kept {
            assert!(before.chunk(cell) == after.chunk(cell), "{cell:?} changed unannounced");
        }
    }
}
