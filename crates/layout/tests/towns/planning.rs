use std::collections::BTreeSet;

use burgage_content::schema::{Planner, Shape};

use super::*;

#[test]
fn the_same_site_gives_the_same_town() {
    let content = Content::built_in();
    for (name, site, mut town) in plans(&content, 1) {
        let mut again = Town::plan(&site, &content);
        [&mut town, &mut again].into_iter().for_each(|town| grow(town, &content, 0..60));
        assert!(town == again, "{name}");
    }
}

#[test]
fn every_style_grows_a_city_of_400_buildings_with_its_key_buildings_on_key_sites() {
    let content = Content::built_in();
    for (number, setting) in (0..content.styles.len()).flat_map(|n| [(n, Setting::River), (n, Setting::Hill)])
    {
        let town = grown(&content, setting, number, 700);
        let zones: Vec<_> = town.buildings().map(|building| town.lots()[building.lot.index()].zone).collect();
        assert!(zones.len() >= 400, "{setting:?} {number}: {}", zones.len());
        for key in [Zone::Market, Zone::Hall, Zone::Temple, Zone::Keep] {
            assert!(zones.contains(&key), "{setting:?} {number} has no {key:?}");
        }
    }
}

#[test]
fn the_first_houses_stand_round_the_square() {
    let content = Content::built_in();
    for (name, _, mut town) in plans(&content, 4) {
        grow(&mut town, &content, 0..20);
        let near =
            town.buildings().filter(|building| building.doors[0].steps_to(town.centre()) <= 16).count();
        assert!(near >= 3, "{name}: {near}");
    }
}

#[test]
fn a_town_on_the_coast_has_a_harbour_on_its_quay_and_a_town_on_a_river_bridges_it() {
    let content = Content::built_in();
    for number in 0..content.styles.len() {
        for (setting, wanted) in [(Setting::Coast, Use::Quay), (Setting::River, Use::Bridge)] {
            let town = grown(&content, setting, number, 400);
            let tiles = town.tiles(&content, town.area());
            assert!(tiles.values().iter().flatten().any(|tile| tile.usage == wanted), "{setting:?} {number}");
            let has_harbour = town.lots().iter().any(|lot| lot.zone == Zone::Harbour);
            assert_eq!(has_harbour, wanted == Use::Quay, "{setting:?} {number}");
        }
    }
}

#[test]
fn ordinary_towns_use_every_common_shape_and_mix_both_planners() {
    let content = Content::built_in();
    let (mut shapes, mut mixed) = (BTreeSet::new(), 0);
    for number in 0..content.styles.len() {
        let town = grown(&content, Setting::Hill, number, 300);
        shapes.extend(town.buildings().map(|building| building.shape));
        let has = |planner| town.districts()[1..].iter().any(|district| district.planner == planner);
        mixed += usize::from(has(Planner::Terrain) && has(Planner::Noise));
    }
    use Shape::*;
    assert_eq!(shapes, [Rectangle, Wings, Corner, Grown, Parts, Points, Fractal].into());
    assert!(mixed >= 2, "{mixed}");
}

#[test]
fn a_scrap_of_land_or_a_field_of_crags_still_gets_a_sound_town() {
    let content = Content::built_in();
    for (number, radius) in [0.5, 3.0, 8.0, 14.0, 22.0, 35.0, 50.0].into_iter().enumerate() {
        for beyond in [SiteTile::Sea, SiteTile::Rough] {
            let mut site = site(&content, Setting::Hill, number);
            let ground =
                |tile: Tile| if tile.distance(site.centre) < radius { SiteTile::Land } else { beyond };
            site.ground = Grid::from_fn(site.ground.area(), ground);
            let mut town = Town::plan(&site, &content);
            grow(&mut town, &content, 0..320);
            Survey::new(&format!("{radius} tiles from {beyond:?}"), &content, &site, &town).assert_sound();
        }
    }
}

#[test]
fn no_tower_stands_before_a_lot_where_its_door_might_be() {
    let content = Content::built_in();
    // Few plans have a corner tower at the end of a farm's lane. This one does.
    let cornered = Town::plan(&site(&content, Setting::River, 72), &content);
    let towns = plans(&content, 6).map(|(name, _, town)| (name, town));
    for (name, mut town) in towns.chain([("River 72".to_owned(), cornered)]) {
        town.set_wall_progress(100, 0);
        let masonry: BTreeSet<_> = town.wall_tiles().collect();
        for lot in town.lots() {
            let mut before = lot.area.iter().map(|tile| tile.step(lot.facing));
            assert_eq!(before.find(|tile| masonry.contains(tile)), None, "{name}: {lot:?}");
        }
    }
}
