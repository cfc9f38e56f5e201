use burgage_atlas::LandmassKind;
use burgage_grid::Vec2;

use super::*;

pub(crate) fn assert_well_placed(atlas: &Atlas) {
    for (index, site) in atlas.sites.iter().enumerate() {
        assert_eq!(atlas.surface[site.cell], Surface::Land);
        assert_eq!(atlas.landmass_at[site.cell], Some(site.landmass));
        assert_ne!(atlas.landmasses[site.landmass.index()].kind, LandmassKind::DesertIsland);
        assert_eq!(site.centre.cell(), site.cell);
        assert_eq!(site.grounds().intersection(atlas.cells()), site.grounds());
        assert!(atlas.sites[..index].iter().all(|earlier| earlier.cell.steps_to(site.cell) > 9));
        assert!(atlas.rivers.iter().all(|river| !river.cells.contains(&site.cell)));
        let mut springs =
            atlas.rivers.iter().map(|river| river.cells[0]).filter(|&it| atlas.surface[it] == Surface::Land);
        assert!(springs.all(|spring| spring.distance(site.cell) > 3.5), "a river begins in {site:?}");
        let sees_sea = Area::around(site.cell, 2).iter().any(|cell| atlas.surface[cell] == Surface::Sea);
        assert!(sees_sea || !site.is_port);
    }
}

#[test]
fn cities_stand_on_dry_habitable_land_ten_cells_apart() {
    worlds().for_each(assert_well_placed);
}

#[test]
fn the_first_cities_go_one_to_each_continent() {
    for atlas in default_sized_worlds() {
        let continents =
            atlas.landmasses.iter().enumerate().filter(|(_, land)| land.kind == LandmassKind::Continent);
        for (city, (landmass, _)) in continents.take(atlas.settings.cities as usize).enumerate() {
            assert_eq!(atlas.sites[city].landmass.index(), landmass);
        }
    }
}

#[test]
fn the_count_drops_only_when_room_runs_out_and_the_player_is_told() {
    for atlas in worlds() {
        let (placed, wanted) = (atlas.sites.len(), atlas.settings.cities as usize);
        assert!((1..=wanted).contains(&placed));
        let notice = (placed < wanted).then(|| format!("Only {placed} of {wanted} cities found room."));
        assert_eq!(atlas.shortfall(), notice);
        if placed < wanted {
            let content = Content::built_in();
            let has_room = |city| {
                burgage_worldgen::found_daughter(&mut atlas.clone(), &content, city, atlas.seed, |_| false)
                    .is_some()
            };
            assert!(!atlas.city_ids().take(3).any(has_room));
        }
    }
    assert!(default_sized_worlds().all(|atlas| atlas.shortfall().is_none()));
}

#[test]
fn cities_favour_fresh_water_the_coast_and_good_land() {
    let content = Content::built_in();
    let (mut of_cities, mut of_land) = (Vec::new(), Vec::new());
    for atlas in default_sized_worlds() {
        let mut is_fresh = atlas.surface.map(|&surface| surface == Surface::Lake);
        let rivers = atlas.rivers.iter().flat_map(|river| &river.cells[..river.cells.len() - 1]);
        rivers.for_each(|&cell| is_fresh[cell] = true);
        let merits = |cell| {
            let near = Area::around(cell, 1).iter();
            let by_sea =
                Area::around(cell, 2).iter().any(|near| *atlas.surface.clamped(near) == Surface::Sea);
            let habitability = content.biomes[atlas.biomes[cell]].habitability.get();
            [f32::from(near.into_iter().any(|near| *is_fresh.clamped(near))), f32::from(by_sea), habitability]
        };
        of_cities.extend(atlas.sites.iter().map(|site| merits(site.cell)));
        of_land.extend(atlas.surface.positions_of(Surface::Land).map(merits));
    }
    for merit in 0..3 {
        let mean = |all: &[[f32; 3]]| all.iter().map(|merits| merits[merit]).sum::<f32>() / all.len() as f32;
        let (cities, land) = (mean(&of_cities), mean(&of_land));
        assert!(cities > 1.15 * land, "{merit}: {cities}, {land}");
    }
}

#[test]
fn islands_get_cities_and_a_large_one_gets_several() {
    let mut most = 0;
    for atlas in default_sized_worlds() {
        let lands = atlas.landmasses.iter().enumerate();
        for (index, _) in lands.filter(|(_, land)| land.kind == LandmassKind::Island) {
            most = most.max(atlas.sites.iter().filter(|site| site.landmass.index() == index).count());
        }
    }
    assert!(most >= 3, "{most}");
}

#[test]
#[allow(clippy::disallowed_methods, reason = "it measures, and makes no world")]
fn cities_lean_to_no_side_of_the_map_nor_of_their_own_land() {
    const WORLDS: usize = 80;
    let lean = |seed: usize| {
        let atlas = generate(&settings("archipelago", [80, 80, 60, 8], &format!("compass {seed}")));
        let middle = |area: Area<Cell>| area.min.centre().midpoint(area.max().centre());
        let (mut on_map, mut on_land) = (Vec2::ZERO, Vec2::ZERO);
        for site in &atlas.sites {
            on_map += (site.cell.centre() - middle(atlas.cells())).normalize_or_zero();
            on_land += (site.cell.centre() - middle(atlas.landmasses[site.landmass.index()].bounds))
                .normalize_or_zero();
        }
        [on_map.x, on_map.y, on_land.x, on_land.y]
    };
    let leans: Vec<_> = (0..WORLDS).into_par_iter().map(lean).collect();
    for axis in 0..4 {
        let total: f32 = leans.iter().map(|lean| lean[axis]).sum();
        let deviation = leans.iter().map(|lean| lean[axis].powi(2)).sum::<f32>().sqrt();
        assert!(total.abs() < 3.0 * deviation, "axis {axis}: {} standard deviations", total / deviation);
    }
}
