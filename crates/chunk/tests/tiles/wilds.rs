use std::collections::HashSet;

use burgage_atlas::Water;
use burgage_content::schema::Terrain;

use super::*;

#[test]
fn a_cell_keeps_its_surface_at_its_centre_and_on_the_way_to_a_like_neighbour() {
    for Sources { fields, .. } in &*WORLDS {
        let surfaces = &fields.atlas().surface;
        for (cell, &surface) in surfaces.iter() {
            let alike = [cell.offset(1, 0), cell.offset(0, 1)]
                .into_iter()
                .filter(|&next| surfaces.get(next) == Some(&surface));
            let between =
                alike.flat_map(|next| [0.25, 0.5, 0.75].map(|part| cell.centre().lerp(next.centre(), part)));
            for point in between.chain([cell.centre()]) {
                let found = match fields.water(point) {
                    Some(Water::Sea) => Surface::Sea,
                    Some(Water::Lake) => Surface::Lake,
                    Some(Water::River) | None => Surface::Land,
                };
                assert_eq!(found, surface, "at {point}");
            }
        }
    }
}

#[test]
fn tiles_have_exactly_the_water_of_the_fields() {
    for sources @ Sources { content, fields, .. } in &*WORLDS {
        let cells = some_cells(sources, 60).into_iter().filter(|&cell| fields.atlas().cells().contains(cell));
        for chunk in cells.map(|cell| sources.chunk(cell)) {
            for tile in chunk.area().iter().filter(|&tile| chunk.get(tile).landmark.is_none()) {
                let ground = chunk.get(tile).ground;
                let is_wet = content.tiles[ground].terrain == Terrain::Water || ground == content.land.bridge;
                assert_eq!(is_wet, fields.water(tile.centre()).is_some(), "at {tile:?}");
            }
        }
    }
}

/// An obstacle that touches no other, and no water, cannot close a way.
#[test]
fn woods_are_thick_yet_no_tree_touches_another_or_the_water() {
    let mut thickest = 0;
    for sources @ Sources { content, .. } in &*WORLDS {
        let world = sources.fields.atlas().cells().tiles();
        for chunk in some_cells(sources, 60).into_iter().map(|cell| sources.chunk(cell)) {
            let blocks =
                |tile| !chunk.get(tile).is_walkable(content) && chunk.get(tile).top() != content.land.crag;
            let is_tree = |&tile: &Tile| {
                let has_obstacle = chunk.get(tile).object.is_some_and(|it| content.tiles[it].blocks_movement);
                chunk.get(tile).landmark.is_none() && has_obstacle && blocks(tile)
            };
            let trees: Vec<_> = chunk.area().iter().filter(is_tree).collect();
            for tree in &trees {
                let mut near = tree.neighbours8().into_iter().filter(|&tile| world.contains(tile));
                assert!(!near.any(blocks), "at {tree:?}");
            }
            thickest = thickest.max(trees.len());
        }
    }
    assert!(thickest > 120, "the thickest chunk has only {thickest} trees");
}

#[test]
fn coasts_and_biome_borders_do_not_favour_the_edges_of_cells() {
    for border in
        [|sources: &Sources, tile: Tile| usize::from(sources.fields.shore(tile.centre()) > 0.0), biome_at]
    {
        let mut crossings = [0; 32];
        for sources in &*WORLDS {
            for tile in sources.fields.atlas().cells().tiles().iter().filter(|tile| tile.y % 61 == 0) {
                crossings[tile.local().x as usize] +=
                    usize::from(border(sources, tile) != border(sources, tile.offset(-1, 0)));
            }
        }
        // Square cells would put every crossing at 0.
        let total: usize = crossings.iter().sum();
        assert!(total > 500 && crossings[0] * 12 < total, "{crossings:?}");
    }
}

fn biome_at(Sources { fields, .. }: &Sources, tile: Tile) -> usize {
    fields.biomes(tile.centre(), fields.grain(&fields.relief(tile.centre()), 0.0)).chief().index()
}

#[test]
fn deposits_show_their_signs() {
    let mut shown = HashSet::new();
    for sources @ Sources { content, fields, .. } in &*WORLDS {
        let mut cache = TileCache::default();
        // Deposits by the shore are skipped, as a beach hides their signs.
        for deposit in fields.atlas().deposits.iter().filter(|it| fields.shore(it.cell.centre()) > 8.0) {
            let Some((_, sign)) = content.signs.iter().find(|(_, sign)| sign.resource == deposit.resource)
            else {
                continue;
            };
            let mut near =
                Area::around(deposit.cell.tiles().centre(), 8).iter().map(|tile| *cache.get(sources, tile));
            let is_shown = near.any(|tile| {
                Some(tile.ground) == sign.ground
                    || tile.object.is_some_and(|object| Some(object) == sign.objects.pick(0.0))
            });
            assert!(is_shown, "{deposit:?} does not show in {:?}", fields.atlas().settings);
            shown.insert(deposit.resource);
        }
    }
    assert!(shown.len() > 3);
}
