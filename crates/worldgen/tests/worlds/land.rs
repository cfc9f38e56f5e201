use burgage_atlas::LandmassKind;
use burgage_grid::{Dir, flood};

use super::*;

#[test]
fn one_sea_runs_all_round_the_map_and_reaches_every_coast() {
    for atlas in worlds() {
        let ocean = flood(atlas.cells().min, atlas.cells(), |cell| atlas.surface[cell] == Surface::Sea);
        for (cell, &surface) in atlas.surface.iter() {
            assert_eq!(ocean[cell], surface == Surface::Sea, "{cell:?}");
            assert!(ocean[cell] || atlas.cells().grown(-1).contains(cell), "{cell:?}");
        }
    }
}

#[test]
fn no_coast_is_ruled_straight_by_the_edge_of_the_map() {
    for atlas in default_sized_worlds() {
        let frame = atlas.cells().grown(-3);
        assert_eq!(
            atlas.surface.positions_of(Surface::Land).filter(|&cell| !frame.contains(cell)).count(),
            0
        );
    }
}

#[test]
fn the_sea_takes_the_share_that_was_asked() {
    for atlas in worlds() {
        let percent =
            100.0 * atlas.surface.positions_of(Surface::Sea).count() as f32 / atlas.cells().len() as f32;
        assert!((percent - atlas.settings.sea_percent as f32).abs() < 3.0, "{percent}");
    }
}

#[test]
fn only_the_sea_lies_below_zero_and_every_field_is_in_range() {
    for atlas in worlds() {
        for (cell, &height) in atlas.elevation.iter() {
            assert_eq!(height < 0.0, atlas.surface[cell] == Surface::Sea);
            assert!((-1.0..=1.0).contains(&height));
            assert!((0.0..=1.0).contains(&atlas.climate[cell].rainfall));
            assert!((-40.0..=40.0).contains(&atlas.climate[cell].temperature));
        }
    }
}

#[test]
fn a_landmass_is_exactly_one_connected_body() {
    for atlas in worlds() {
        for (cell, landmass) in atlas.landmass_at.iter() {
            assert_eq!(landmass.is_some(), atlas.surface[cell] == Surface::Land);
        }
        for (index, land) in atlas.landmasses.iter().enumerate() {
            let body = flood(land.heart, land.bounds.grown(1), |cell| atlas.surface[cell] == Surface::Land);
            let cells: Vec<_> = body.positions_of(true).collect();
            assert_eq!(cells.len(), land.cells as usize);
            assert!(cells.iter().all(|&cell| atlas.landmass_at[cell].unwrap().index() == index));
        }
    }
}

#[test]
fn no_continent_is_a_round_blob() {
    for atlas in default_sized_worlds() {
        let mut coasts = vec![0; atlas.landmasses.len()];
        for cell in atlas.surface.positions_of(Surface::Land) {
            let sides = cell.neighbours4().into_iter().filter(|&side| atlas.surface[side] == Surface::Sea);
            coasts[atlas.landmass_at[cell].unwrap().index()] += sides.count();
        }
        for (land, coast) in atlas.landmasses.iter().zip(coasts) {
            // Measured along the sides of cells, a disc has a coast of eight radii.
            let against_a_disc = coast as f32 / (8.0 * (land.cells as f32 / std::f32::consts::PI).sqrt());
            assert!(land.kind != LandmassKind::Continent || against_a_disc > 1.25, "{against_a_disc}");
        }
    }
}

#[test]
fn each_world_type_is_what_it_says() {
    for atlas in default_sized_worlds() {
        let land = atlas.surface.positions_of(Surface::Land).count() as f32;
        let largest = atlas.landmasses[0].cells as f32 / land;
        let lands_over = |cells| atlas.landmasses.iter().filter(|land| land.cells > cells).count();
        match atlas.settings.world_type.as_str() {
            "continents" => assert!(lands_over(2000) >= 2 && largest < 0.75, "{largest}"),
            "archipelago" => assert!(lands_over(200) >= 12 && largest < 0.3, "{largest}"),
            "great_land" => assert!(largest > 0.8, "{largest}"),
            _ => {
                let middle = atlas.cells().grown(-100);
                let sea = middle.iter().filter(|&cell| atlas.surface[cell] == Surface::Sea).count();
                assert!(sea * 3 > middle.len() * 2);
                let is_land = |cell: Cell| atlas.surface[cell] == Surface::Land;
                let meets_land = |&dir: &Dir| middle.centre().ray(dir).take(127).skip(20).any(is_land);
                assert!(Dir::ALL.into_iter().filter(meets_land).count() >= 6);
            }
        }
    }
}

#[test]
fn a_default_world_has_mountains_ten_biomes_and_every_kind_of_deposit() {
    let content = Content::built_in();
    let kinds = content.resources.iter().filter(|(_, resource)| resource.deposits.is_some()).count();
    let mut deposits = BTreeSet::new();
    for atlas in default_sized_worlds() {
        let biomes: BTreeSet<_> =
            atlas.surface.positions_of(Surface::Land).map(|cell| atlas.biomes[cell]).collect();
        assert!(biomes.len() >= 10, "{biomes:?}");
        assert!(atlas.elevation.values().iter().any(|&height| height > 0.5));
        assert!(atlas.deposits.iter().all(|deposit| atlas.surface[deposit.cell] == Surface::Land));
        deposits.extend(atlas.deposits.iter().map(|deposit| deposit.resource));
    }
    assert_eq!(deposits.len(), kinds);
}
