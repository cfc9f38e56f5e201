use burgage_atlas::{FeatureKind, LandmassKind};
use burgage_grid::flood;

use super::*;

#[test]
fn a_whole_world_has_sea_all_round_it() {
    for atlas in default_sized_worlds().filter(|atlas| types()[..3].contains(&atlas.settings.world_type)) {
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
            let body = flood(land.heart, land.bounds.grown(1).intersection(atlas.cells()), |cell| {
                atlas.surface[cell] == Surface::Land
            });
            let cells: Vec<_> = body.positions_of(true).collect();
            assert_eq!(cells.len(), land.cells as usize);
            assert!(cells.iter().all(|&cell| atlas.landmass_at[cell].unwrap().index() == index));
        }
    }
}

#[test]
fn no_continent_is_a_round_blob() {
    for atlas in default_sized_worlds().filter(|atlas| types()[..3].contains(&atlas.settings.world_type)) {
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
            "island_chain" => assert!(lands_over(700) >= 3 && largest < 0.7, "{largest}"),
            "inland_sea" => {
                assert!(share(rim(atlas), Surface::Sea) < 0.35 && share(middle(atlas), Surface::Sea) > 0.4)
            }
            "isthmus" | "peninsula" => {
                assert!(largest > 0.8 && (0.08..0.6).contains(&share(rim(atlas), Surface::Land)))
            }
            "highland" => assert!(
                atlas.elevation.values().iter().filter(|&&height| height > 0.15).count() as f32 > 0.45 * land
            ),
            "fjords" => assert!(lands_over(2) >= 20 && largest > 0.75, "{largest}"),
            "rift" | "gulf" | "strait" => {
                assert!(share(rim(atlas), Surface::Land) > 0.3 && share(middle(atlas), Surface::Sea) > 0.1)
            }
            other => panic!("nothing is asked of {other}"),
        }
    }
}

fn rim(atlas: &Atlas) -> Vec<Surface> {
    atlas
        .surface
        .iter()
        .filter(|&(cell, _)| !atlas.cells().grown(-1).contains(cell))
        .map(|it| *it.1)
        .collect()
}

fn middle(atlas: &Atlas) -> Vec<Surface> {
    atlas.cells().grown(-64).iter().map(|cell| atlas.surface[cell]).collect()
}

fn share(surfaces: Vec<Surface>, of: Surface) -> f32 {
    surfaces.iter().filter(|&&it| it == of).count() as f32 / surfaces.len() as f32
}

#[test]
fn the_seeds_of_a_type_differ_in_outline() {
    for world_type in types() {
        let coasts =
            ["a", "b", "c", "d"].map(|seed| generate(&settings(&world_type, [96, 96, 0, 4], seed)).surface);
        let differing = |pair: &[std::sync::Arc<burgage_grid::Grid<Cell, Surface>>]| {
            pair[0].values().iter().zip(pair[1].values()).filter(|(a, b)| a != b).count()
        };
        let mean = coasts.windows(2).map(differing).sum::<usize>() / 3;
        assert!(mean > 96 * 96 / 6, "{world_type}: {mean}");
    }
}

#[test]
fn warmth_rain_mountains_and_peoples_each_do_what_they_say() {
    for seed in ["a", "b", "c"] {
        let usual = settings("great_land", [128, 128, 0, 14], seed);
        let mean = |settings: WorldSettings, of: fn(&Atlas, Cell) -> f32| {
            let atlas = generate(&settings);
            let land: Vec<_> =
                atlas.surface.positions_of(Surface::Land).map(|cell| of(&atlas, cell)).collect();
            land.iter().sum::<f32>() / land.len() as f32
        };
        let [cold, warm] = [-8, 8].map(|warmth| {
            mean(WorldSettings { warmth, ..usual.clone() }, |atlas, cell| atlas.climate[cell].temperature)
        });
        let [dry, wet] = [40, 160].map(|rain| {
            mean(WorldSettings { rain, ..usual.clone() }, |atlas, cell| atlas.climate[cell].rainfall)
        });
        let [flat, high] = [0, 200].map(|mountains| {
            mean(WorldSettings { mountains, ..usual.clone() }, |atlas, cell| atlas.elevation[cell])
        });
        assert!(
            (warm - cold - 16.0).abs() < 0.1 && wet > dry + 0.3 && high > 2.0 * flat,
            "{:?}",
            [cold, warm, dry, wet, flat, high]
        );
        for peoples in [1, 9] {
            assert_eq!(
                generate(&WorldSettings { peoples: Some(peoples), ..usual.clone() }).cultures.len(),
                peoples as usize
            );
        }
    }
}

#[test]
fn ranges_forests_bays_and_capes_are_named_where_they_lie() {
    let (content, mut kinds) = (Content::built_in(), BTreeSet::new());
    for (atlas, feature) in worlds().flat_map(|atlas| atlas.features.iter().map(move |it| (atlas, it))) {
        let cell = feature.heart;
        assert!(!feature.name.meaning.is_empty() && !feature.name.meaning.starts_with("Nameless"));
        assert!(
            match feature.kind {
                FeatureKind::Range => atlas.elevation[cell] > 0.25,
                FeatureKind::Forest => content.is_wooded(atlas.biomes[cell]),
                FeatureKind::Bay => atlas.surface[cell] == Surface::Sea,
                FeatureKind::Cape =>
                    cell.neighbours4().iter().any(|&side| atlas.surface.get(side) == Some(&Surface::Sea)),
            },
            "{feature:?}"
        );
        kinds.insert(feature.kind.name());
    }
    assert_eq!(kinds.len(), 4);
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
