//! What the built-in templates make of ordinary towns.

use burgage_content::schema::Shape;

use super::*;

fn count(content: &Content, interior: &Interior, purpose: Purpose, nature: Nature) -> usize {
    interior.having(content, purpose).filter(|(_, node)| content.details[node.kind].nature == nature).count()
}

#[test]
fn every_town_has_a_cook_in_a_kitchen_with_a_spatula_in_hand() {
    let content = Content::built_in();
    for Furnished { interiors, .. } in TOWNS.iter() {
        let is_found = interiors.iter().any(|(_, interior)| {
            all(&content, interior, "spatula").into_iter().any(|spatula| {
                let chain = std::iter::successors(Some(spatula), |node| Some(interior.node(node.parent?)));
                let names: Vec<_> = chain.map(|node| content.details[node.kind].id.as_str()).collect();
                spatula.hold == Some(Hold::Hand) && names.starts_with(&["spatula", "cook", "kitchen"])
            })
        });
        assert!(is_found);
    }
}

#[test]
fn all_shapes_are_divided_into_rooms_and_thirty_kinds_of_room_are_built() {
    let content = Content::built_in();
    let rooms = |interior: &Interior| -> Vec<_> {
        let kinds = interior.nodes().map(|(_, node)| node.kind);
        kinds.filter(|&kind| content.details[kind].nature == Nature::Room).collect()
    };
    let divided =
        everything().filter(|(building, interior)| rooms(interior).len() > usize::from(building.storeys) + 1);
    let shapes: BTreeSet<_> = divided.map(|(building, _)| building.shape).collect();
    use Shape::*;
    assert_eq!(shapes, [Rectangle, Wings, Corner, Grown, Parts, Points, Fractal, Cross, Court, Ring].into());
    assert!(everything().flat_map(|(_, interior)| rooms(interior)).collect::<BTreeSet<_>>().len() >= 30);
    assert!(content.details.len() >= 200);
}

#[test]
fn every_kind_of_building_has_furnished_rooms_on_all_its_storeys() {
    let content = Content::built_in();
    for (building, interior) in kept() {
        let shown = shown(&content, building, interior);
        let mut rooms =
            building.footprint.iter().filter(|&(_, part)| part == Part::Room).map(|(tile, _)| tile);
        let is_in_a_room = |spot| {
            let square = interior.square(spot).unwrap();
            square.object.is_some()
                || content.details[interior.node(square.region).kind].nature == Nature::Room
        };
        let storeys = || (0..building.storeys as i8).map(Floor);
        assert!(rooms.all(|tile| storeys().all(|floor| is_in_a_room(tile.on(floor)))), "{shown}");
        let mut indoors = interior.squares().filter(|(spot, _)| building.bounds.contains(spot.tile));
        assert!(indoors.any(|(_, square)| square.thing.is_some()), "{shown}");
        assert_eq!(interior.check(building.footprint.area()), Ok(()));
    }
    let kinds: BTreeSet<_> = kept().map(|(building, _)| building.kind).collect();
    let missing: Vec<_> =
        content.buildings.iter().filter(|(id, _)| !kinds.contains(id)).map(|(_, kind)| &kind.id).collect();
    assert!(missing.is_empty(), "no test town has built {missing:?}");
}

#[test]
fn homes_have_a_fire_and_beds_and_the_poor_have_a_shrine() {
    let content = Content::built_in();
    let (mut sleepers, mut bedded) = (0, 0);
    for (home, interior) in kept().filter(|(building, _)| content.buildings[building.kind].beds > 0) {
        let has = |purpose| count(&content, interior, purpose, Nature::Furniture);
        let shown = shown(&content, home, interior);
        assert!(has(Purpose::Bed) > 0 && has(Purpose::Light) > 0, "{shown}");
        assert_eq!(has(Purpose::Shrine), usize::from(home.wealth <= 1), "{shown}");
        let household = usize::from(content.buildings[home.kind].beds);
        sleepers += household;
        bedded += household.min(has(Purpose::Bed) * content.interiors.sleepers_a_bed.get() as usize);
    }
    assert!(100 * bedded >= 85 * sleepers, "{bedded} of {sleepers} have a bed");
}

#[test]
fn workplaces_hold_what_they_make_and_nearly_every_worker_has_a_station() {
    let content = Content::built_in();
    let (mut workers, mut stationed) = (0, 0);
    for (building, interior) in kept() {
        let kind = &content.buildings[building.kind];
        let stations = count(&content, interior, Purpose::Work, Nature::Person);
        let holds = |good| interior.nodes().any(|(_, node)| node.good == Some(good));
        let shown = shown(&content, building, interior);
        assert!(kind.makes.first().is_none_or(|made| holds(made.0)), "{shown}");
        assert!(kind.workers == 0 || stations > 0, "{shown}");
        workers += usize::from(kind.workers);
        stationed += stations.min(kind.workers.into());
    }
    assert!(100 * stationed >= 95 * workers, "{stationed} of {workers} have a station");
}

#[test]
fn an_abandoned_building_has_no_people_fire_coin_goods_or_locks() {
    let content = Content::built_in();
    let abandoned = || everything().filter(|(building, _)| building.condition == Condition::Abandoned);
    for (_, interior) in abandoned() {
        assert!(interior.nodes().all(|(_, node)| content.details[node.kind].nature != Nature::Person));
        for gone in [Purpose::Light, Purpose::Coin, Purpose::Stock] {
            assert_eq!(interior.having(&content, gone).count(), 0);
        }
        assert_eq!(interior.locks().count(), 0);
    }
    assert!(abandoned().any(|(_, interior)| !all(&content, interior, "cobweb").is_empty()));
}

#[test]
fn the_planners_fruit_trees_become_apple_trees_with_apples_and_its_stalls_get_wares() {
    let content = Content::built_in();
    for (slot, held) in [("orchard_apple", "apple"), ("grocers_stall", "wares")] {
        let mut found = 0;
        for (building, interior) in kept() {
            for node in all(&content, interior, slot) {
                assert_eq!(building.footprint.get(node.at.tile), Some(Part::Feature));
            }
            let holders =
                all(&content, interior, held).into_iter().map(|node| interior.node(node.parent.unwrap()));
            found += holders.filter(|holder| content.details[holder.kind].id == slot).count();
        }
        assert!(found > 5, "{found} of {held}");
    }
}

#[test]
fn an_interior_is_the_same_each_time_and_after_saving_and_a_damaged_one_is_refused() {
    let content = Content::built_in();
    let Furnished { town, interiors } = &TOWNS[2];
    assert!(interiors.iter().all(|(building, interior)| furnish(&content, town, building) == *interior));
    let (_, interior) = interiors.iter().find(|(_, interior)| interior.locks().count() == 0).unwrap();
    let saved = content.with_names(|| serde_json::to_value(interior)).unwrap();
    let load = |value| content.with_names(|| serde_json::from_value::<Interior>(value)).unwrap();
    assert_eq!(load(saved.clone()), *interior);
    let damage = [
        ("/nodes/1/parent", 7),
        ("/nodes/0/parent", 0),
        ("/squares/0/1/region", 99_999),
        ("/nodes/2/at/0", -5),
        ("/squares/0/0/1", i32::MAX),
    ];
    for (field, number) in damage {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(field).unwrap() = number.into();
        assert!(load(damaged).check(town.area()).is_err(), "{field}");
    }
}
