//! Buildings, streets and the wall come a little at a time, and never shut anyone in.

use burgage_grid::Polyline;
use burgage_layout::{Building, Condition, Phase};

use super::*;
use crate::builder::{begin, kind};

#[test]
fn a_building_goes_through_each_phase_and_its_walls_rise_tile_by_tile() {
    let content = Content::built_in();
    for (name, _, mut town) in plans(&content, 1) {
        let id = town.begin(&content, kind(&content, "temple"), 0).unwrap();
        let (mut phases, mut walls) = (Vec::new(), Vec::new());
        for percent in 0..=100 {
            town.set_progress(id, percent, percent.into());
            let building = town.building(id).unwrap();
            let tiles = town.tiles(&content, building.footprint.area());
            phases.push(building.phase());
            let objects = tiles.values().iter().flatten().filter_map(|it| it.object);
            walls.push(objects.filter(|&object| object == content.towns.wall).count());
        }
        assert!(phases.is_sorted() && walls.is_sorted(), "{name}");
        phases.dedup();
        walls.dedup();
        use Phase::*;
        assert_eq!(phases, [Stakes, Footings, Scaffold, Walls, Roof, Finished], "{name}");
        assert!(walls[0] == 0 && walls.len() > 20, "{name}: {walls:?}");
    }
}

#[test]
fn sites_ruins_and_cleared_lots_cut_nobody_off() {
    let content = Content::built_in();
    for (name, site, mut town) in plans(&content, 3) {
        for turn in 0..450 {
            let Some(id) = begin(&mut town, &content, turn) else { continue };
            let luck = site.seed.with(turn.into());
            match luck.below(8) {
                0..3 => town.set_progress(id, luck.with(0).below(100) as u8, turn),
                3 => town.clear(id, turn),
                fate => {
                    use Condition::*;
                    town.set_progress(id, 100, turn);
                    town.set_condition(id, [Kept, Abandoned, Burnt, Ruined][fate - 4], turn);
                }
            }
        }
        Survey::new(&name, &content, &site, &town).assert_sound();
    }
}

#[test]
fn the_wall_cuts_nobody_off_as_it_rises_and_has_gates_when_it_is_done() {
    let content = Content::built_in();
    for (name, site, mut town) in plans(&content, 2) {
        grow(&mut town, &content, 0..100);
        for percent in [1, 30, 65, 97, 99, 100] {
            town.set_wall_progress(percent, 100);
            Survey::new(&name, &content, &site, &town).assert_sound();
        }
        let tiles = town.tiles(&content, town.area());
        let has = |usage| town.wall_tiles().any(|tile| tiles[tile].unwrap().usage == usage);
        assert!(has(Use::Gate) && has(Use::Tower) && has(Use::TownWall), "{name}");
    }
}

#[test]
fn streets_keep_just_ahead_of_the_buildings_and_paving_spreads_from_the_centre() {
    let content = Content::built_in();
    for (name, _, mut town) in plans(&content, 1) {
        let length = |town: &Town, only_paved: bool| -> f32 {
            let streets = town.streets().into_iter().filter(|street| street.is_paved || !only_paved);
            streets.map(|street| street.line.length()).sum()
        };
        grow(&mut town, &content, 0..10);
        let hamlet = length(&town, false);
        grow(&mut town, &content, 10..100);
        assert!(length(&town, false) > 2.0 * hamlet && length(&town, true) == 0.0, "{name}");
        town.set_paving(30, 100);
        let (all, paved) = (length(&town, false), length(&town, true));
        assert!(town.streets()[0].is_paved && paved > 0.0 && paved < all / 2.0, "{name}");
    }
}

#[test]
fn an_upgrade_keeps_its_lot_and_the_timeline_remembers_what_stood_there() {
    let content = Content::built_in();
    let mut town = grown(&content, Setting::Hill, 0, 40);
    let (before, house) = (town.tiles(&content, town.area()), kind(&content, "townhouse"));
    let cottage = kind(&content, "cottage");
    let may_upgrade = |it: &Building| it.kind == cottage && town.can_upgrade(&content, it.lot, house);
    let old = town.buildings().find(|it| may_upgrade(it)).unwrap().clone();
    let new = town.upgrade(&content, old.id, house, 50).unwrap();
    assert_eq!(town.building_on(old.lot).map(|it| (it.id, it.phase())), Some((new, Phase::Stakes)));
    grow(&mut town, &content, 51..300);
    assert!(town.as_of(45).tiles(&content, town.area()) == before);
}

#[test]
fn the_roll_follows_every_change_to_the_buildings() {
    let content = Content::built_in();
    let mut town = Town::plan(&site(&content, Setting::River, 0), &content);
    for round in 0..8 {
        grow(&mut town, &content, round * 20..round * 20 + 20);
        let ids: Vec<_> = town.roll().map(|listing| listing.id).collect();
        town.clear(ids[ids.len() / 2], 200);
        town.set_condition(ids[ids.len() / 3], Condition::Burnt, 200);
        town.begin(&content, kind(&content, "cottage"), 200).unwrap();
        let listed = town.roll().map(|it| (it.id, it.kind, it.lot, it.condition, it.is_finished));
        let built = town.buildings().map(|it| (it.id, it.kind, it.lot, it.condition, it.is_finished()));
        assert!(listed.eq(built));
        assert!(town.buildings().all(|it| town.building(it.id) == Some(it)));
    }
}

#[test]
fn a_later_road_gets_through_a_walled_town_and_pulls_nothing_down() {
    let content = Content::built_in();
    for number in 0..content.styles.len() {
        let mut town = grown(&content, Setting::Hill, number, 300);
        let centre = town.centre();
        let (count, ends) = (town.buildings().count(), [-143, 143].map(|dx| centre.offset(dx, 30)));
        town.make_way(&Polyline(ends.map(Tile::centre).to_vec()), 300);
        assert_eq!(town.buildings().count(), count);
        // A farm may already stand where the road meets the grounds.
        let is_vacant = |&tile: &Tile| town.buildings().all(|it| !it.footprint.area().contains(tile));
        let road = (-143..=143).map(|dx| centre.offset(dx, 30)).filter(is_vacant);
        let ends = [road.clone().next().unwrap(), road.clone().next_back().unwrap()];
        grow(&mut town, &content, 300..900);
        let tiles = town.tiles(&content, town.area());
        let is_way = |tile| {
            tiles[tile].is_some_and(|it| it.object.is_none_or(|it| !content.tiles[it].blocks_movement))
        };
        let reached = flood(ends[0], town.area(), |tile| is_way(tile) && tiles[tile].unwrap().lot.is_none());
        assert!(reached[ends[1]], "style {number}");
    }
}

#[test]
fn a_cells_revision_changes_whenever_its_tiles_do() {
    let content = Content::built_in();
    let mut town = Town::plan(&site(&content, Setting::River, 0), &content);
    let cells = town.area().cells();
    let look = |town: &Town| -> Vec<_> {
        cells.iter().map(|cell| (town.revision(cell), town.tiles(&content, cell.tiles()))).collect()
    };
    let mut before = look(&town);
    for turn in (0..320).step_by(8) {
        grow(&mut town, &content, turn..turn + 8);
        let after = look(&town);
        for (cell, (old, new)) in cells.iter().zip(before.iter().zip(&after)) {
            assert!(old.0 != new.0 || old.1 == new.1, "{cell:?} on turn {turn}");
        }
        before = after;
    }
}

#[test]
fn every_tile_of_a_building_names_it_from_anywhere() {
    let content = Content::built_in();
    for (name, _, mut town) in plans(&content, 1) {
        grow(&mut town, &content, 0..300);
        let tiles = town.tiles(&content, town.area());
        for (tile, built) in tiles.iter().filter_map(|(tile, built)| Some((tile, (*built)?))) {
            let found = town.building_at(tile);
            match built.usage {
                Use::Room | Use::Courtyard | Use::Door => {
                    let found = found.unwrap();
                    assert_eq!((built.building, built.lot), (Some(found.id), Some(found.lot)), "{name}");
                    assert_eq!(built.district, found.district, "{name}");
                }
                Use::Wall => assert_eq!(found.unwrap().footprint.get(tile), Some(Part::Wall), "{name}"),
                _ => assert!(found.is_none(), "{name}: {tile:?} is {:?}", built.usage),
            }
        }
    }
}
