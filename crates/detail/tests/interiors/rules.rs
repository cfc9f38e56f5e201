//! Each kind of rule, written in a mod and followed in a plain hall.

use burgage_grid::Coord;
use serde_json::json;

use super::{hall::Hall, *};

#[test]
#[allow(clippy::disallowed_methods, reason = "it measures, and makes no world")]
fn ten_tries_at_one_half_are_rolled_separately_and_give_about_five_in_different_places() {
    let hall = Hall::new(8, 8, 1, r#"(one: "patron", tries: 10, chance: 0.5)"#);
    let counts = hall.furnishings(1000).map(|interior| {
        let patrons = all(&hall.content, &interior, "patron");
        assert_eq!(patrons.iter().map(|node| node.at).collect::<BTreeSet<_>>().len(), patrons.len());
        patrons.len() as f64
    });
    let counts: Vec<_> = counts.collect();
    let mean = counts.iter().sum::<f64>() / 1000.0;
    let variance = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / 1000.0;
    // A binomial has a mean of 5 and a variance of 2.5. One roll for all ten would have a variance of 25.
    assert!((mean - 5.0).abs() < 0.2 && (variance - 2.5).abs() < 0.4, "{mean} {variance}");
}

#[test]
fn a_pick_follows_its_weights_and_each_variant_brings_its_own_children() {
    let hall = Hall::new(6, 6, 1, r#"(pick: [("apple_tree", 3), ("pear_tree", 1), ("block", 0)])"#);
    let mut apple_trees = 0;
    for interior in hall.furnishings(1000) {
        let count = |kind| all(&hall.content, &interior, kind).len();
        assert_eq!(count("apple_tree") + count("pear_tree"), 1);
        assert_eq!(count("apple") * count("pear_tree") + count("pear") * count("apple_tree"), 0);
        apple_trees += count("apple_tree");
    }
    assert!((700..800).contains(&apple_trees), "{apple_trees}");
}

#[test]
fn tries_may_go_by_the_parents_size_or_stop_when_the_household_has_beds() {
    let hall = Hall::new(6, 6, 1, r#"(one: "mat", per: Tiles(12)), (one: "bed", tries: 9, until: Bedded)"#);
    hall.always(|inside| inside.spots("mat").len() == 3 && inside.spots("bed").len() == 2);
}

#[test]
fn conditions_ask_about_wealth_culture_and_trade() {
    let rules = r#"(one: "mat", when: (wealth: (2, 3))), (one: "block", unless: (styles: ["sunfolk"])),
        (one: "pin", when: (buildings: ["hut"])), (one: "bed", when: (buildings: ["inn"]))"#;
    let mut hall = Hall::new(5, 5, 1, rules);
    for (wealth, style, counts) in [(1, "sunfolk", [0, 0, 1, 0]), (2, "northfolk", [1, 1, 1, 0])] {
        (hall.building.wealth, hall.building.style) = (wealth, hall.content.styles.require(style).unwrap());
        hall.always(|inside| ["mat", "block", "pin", "bed"].map(|kind| inside.spots(kind).len()) == counts);
    }
}

#[test]
fn rooms_have_their_least_size_and_share_walls_one_tile_thick_and_a_full_one_takes_the_rest() {
    let rules = r#"(one: "c", size: Full), (one: "a", size: Tiles(4, 3), place: [North, West]), (one: "b", place: [Beside("a")])"#;
    let hall = Hall::new(10, 9, 1, rules);
    hall.always(|inside| {
        let (a, b) = (inside.area("a"), inside.area("b"));
        a.width.min(a.height) >= 3
            && a.width.max(a.height) >= 4
            && !a.grown(1).overlaps(b)
            && a.grown(2).overlaps(b)
            && hall.room.iter().all(|tile| inside.room_at(tile.into()) != Some("hut"))
    });
}

#[test]
fn a_stringy_room_is_one_tile_wide_and_runs_from_the_door_to_the_far_end() {
    Hall::new(7, 14, 1, r#"(one: "a", size: Stringy)"#)
        .always(|inside| inside.area("a") == Area::new(Tile::new(4, 1), 1, 14));
}

#[test]
fn rooms_and_furniture_go_north_south_east_west_and_to_the_back() {
    let rules = r#"(one: "a", place: [North, West]), (one: "b", place: [South, East]), (one: "block", place: [Back, East]), (one: "mat", place: [South, West])"#;
    Hall::new(13, 13, 1, rules).always(|inside| {
        let (a, b, block, mat) =
            (inside.area("a").min, inside.area("b").max(), inside.tile("block"), inside.tile("mat"));
        a.x.max(a.y) <= 4 && b.x.min(b.y) >= 10 && block.x >= 10 && block.y <= 4 && mat.x <= 4 && mat.y >= 10
    });
}

#[test]
fn rooms_go_to_the_bottom_or_the_top_or_above_or_below_and_stairs_join_them_all() {
    let rules = r#"(one: "a", place: [Top]), (one: "b", place: [Bottom], floors: 2), (one: "c", place: [Above], floors: 2), (one: "cellar", place: [Below])"#;
    Hall::new(8, 8, 3, rules).always(|inside| {
        let rises_from = |z| {
            inside.interior.squares().any(|(spot, _)| {
                spot.floor == Floor(z) && inside.passage(spot).is_some_and(Passage::leads_up)
            })
        };
        ["a", "b", "c", "cellar"].map(|room| inside.floors(room))
            == [vec![2], vec![0, 1], vec![3, 4], vec![-1]]
            && (-1..4).all(rises_from)
    });
}

#[test]
fn furniture_goes_against_a_wall_in_a_corner_in_the_middle_or_beside_another_thing() {
    let rules = r#"(one: "block", place: [Wall]), (one: "table", place: [Middle]), (one: "stool", place: [Beside("table")]),
        (one: "bed", place: [Corner]), (one: "patron", place: [Upon("stool")]), (one: "chair", place: [Beside("oven")]), (one: "window", place: [Opening])"#;
    let hall = Hall::new(7, 7, 1, rules);
    hall.always(|inside| {
        let [block, table, stool, bed, patron, window] =
            ["block", "table", "stool", "bed", "patron", "window"].map(|kind| inside.tile(kind));
        !hall.room.grown(-1).contains(block)
            && table.steps_to(hall.room.centre()) <= 1
            && table.neighbours4().contains(&stool)
            && [bed.x, bed.y].iter().all(|side| [1, 7].contains(side))
            && patron == stool
            && inside.spots("chair").is_empty()
            && window.y == 8
    });
}

#[test]
fn a_size_makes_a_row_of_furniture() {
    Hall::new(7, 7, 1, r#"(one: "block", size: Tiles(3, 1))"#).always(|inside| {
        let row = Area::bounding(inside.spots("block").iter().map(|spot| spot.tile));
        inside.spots("block").len() == 3 && row.is_some_and(|row| row.len() == 3)
    });
}

#[test]
fn rows_leave_an_aisle_and_a_gap_between_ranks() {
    let hall =
        Hall::new(9, 9, 1, r#"(one: "block", size: Tiles(3, 1), place: [Rows], strict: true, tries: 20)"#);
    hall.always(|inside| {
        let blocks = inside.spots("block");
        blocks.len() == 18 && blocks.iter().all(|spot| spot.tile.x != 5 && spot.tile.y % 2 == 1)
    });
}

#[test]
fn things_are_held_in_a_chest_on_a_table_or_in_a_hand() {
    let rules = r#"(one: "block", children: [(one: "pin")]), (one: "mat", children: [(one: "pin", hold: On)]), (one: "idler", children: [(one: "pin")])"#;
    Hall::new(5, 5, 1, rules).always(|inside| {
        let holds = all(inside.content, &inside.interior, "pin").into_iter().map(|pin| {
            let holder = inside.interior.node(pin.parent.unwrap());
            (inside.content.details[holder.kind].id.as_str(), pin.hold, pin.at == holder.at)
        });
        holds.eq([
            ("block", Some(Hold::In), true),
            ("mat", Some(Hold::On), true),
            ("idler", Some(Hold::Hand), true),
        ])
    });
}

#[test]
fn perfect_fits_are_taken_first_then_imperfect_ones_and_then_the_detail_is_skipped() {
    let is_corner = |spot: &Spot| [spot.tile.x, spot.tile.y].iter().all(|side| [1, 5].contains(side));
    let rules = r#"(one: "mat", place: [Corner], tries: 40), (one: "a", size: Tiles(6, 6))"#;
    Hall::new(5, 5, 1, rules).always(|inside| {
        let mats = inside.spots("mat");
        mats[..4].iter().all(is_corner) && mats.len() == 25 && inside.spots("a").is_empty()
    });
    Hall::new(5, 5, 1, r#"(one: "mat", place: [Corner], tries: 40, strict: true)"#)
        .always(|inside| inside.spots("mat").len() == 4);
}

#[test]
fn a_room_claims_only_its_parents_space() {
    let rules = r#"(one: "a", size: Tiles(7, 6), place: [North], children: [(one: "b", tries: 9), (one: "mat", tries: 99)]), (one: "c", size: Full)"#;
    Hall::new(7, 13, 1, rules).always(|inside| {
        let inner: Vec<_> = inside.space("b").into_iter().chain(inside.spots("mat")).collect();
        !inside.spots("b").is_empty()
            && inner.iter().all(|spot| !inside.area("c").grown(1).contains(spot.tile))
    });
}

#[test]
fn rooms_connect_among_themselves_and_then_by_one_door_to_the_depth_above() {
    let rules = r#"(one: "a", size: Tiles(3, 3), place: [North, West]), (one: "b", size: Tiles(3, 3), place: [North, Beside("a")])"#;
    Hall::new(7, 6, 1, rules).always(|inside| {
        let doors = inside.doors();
        doors.len() == 2 && doors[0] == "a b" && doors[1].ends_with(" hut")
    });
}

#[test]
fn the_last_pass_connects_a_room_that_the_planner_left_shut() {
    let mut hall = Hall::new(7, 3, 1, "");
    let parts = ["#########", "#..#....#", "#..#....#", "#..#....#", "####+####"].concat();
    hall.building.footprint =
        serde_json::from_value(json!({ "area": hall.room.grown(1), "parts": parts })).unwrap();
    hall.always(|inside| {
        (1..=3).filter(|&y| inside.passage(Tile::new(3, y).into()) == Some(Passage::Door)).count() == 1
    });
}

#[test]
fn a_locked_room_has_one_door_and_its_key_lies_outside_it() {
    let rules =
        r#"(one: "a", lock: 4, children: [(one: "block")]), (one: "b", tries: 3), (one: "c", size: Full)"#;
    Hall::new(9, 9, 1, rules).always(|inside| {
        let (door, lock) = inside.interior.locks().next().unwrap();
        let key = all(inside.content, &inside.interior, "key")[0];
        inside.doors().iter().filter(|door| door.starts_with("a ")).count() == 1
            && (lock.difficulty, inside.passage(door), key.opens) == (4, Some(Passage::Door), Some(door))
            && inside.room_at(key.at) != Some("a")
    });
}
