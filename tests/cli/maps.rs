//! `world`, `region` and `town`, as data and text.

use serde_json::json;

use super::*;

#[test]
fn the_worlds_fields_agree_with_each_other() {
    let world = small("world").json();
    assert_eq!([&world["seed"], &world["width"], &world["height"]], [&json!("oak"), &json!(80), &json!(64)]);
    assert_eq!([list(&world["elevation"]).len(), list(&world["elevation"][0]).len()], [64, 80]);
    let surface: String = list(&world["surface"]).iter().map(|row| row.as_str().unwrap()).collect();
    assert_eq!(surface.len(), 80 * 64);
    let land: i64 = list(&world["landmasses"]).iter().map(|land| number(&land["cells"])).sum();
    assert_eq!(land, surface.matches('#').count() as i64);

    let cell = |city: &Value| (number(&city["x"]), number(&city["y"]));
    let cities = list(&world["cities"]);
    assert_eq!(cities.len(), 4);
    for (id, city) in cities.iter().enumerate() {
        let (x, y) = point(&city["centre"]);
        assert_eq!((&city["id"], (x / 32, y / 32)), (&json!(id), cell(city)));
        assert_eq!(letter(&world["surface"], cell(city)), '#');
        assert!(number(&city["population"]) > 0);
        assert_ne!(world["landmasses"][number(&city["landmass"]) as usize]["kind"], "desert_island");
    }
    assert!(list(&world["routes"]).len() >= 3);
    for road in list(&world["routes"]).iter().filter(|route| route["kind"] == "road") {
        let (path, end) = (list(&road["path"]), |name: &str| cell(&cities[number(&road[name]) as usize]));
        assert_eq!((point(&path[0]), point(&path[path.len() - 1])), (end("from"), end("to")));
    }
    assert!(!list(&world["rivers"]).is_empty());
    for river in list(&world["rivers"]) {
        let height = |(x, y): (i64, i64)| world["elevation"][y as usize][x as usize].as_f64().unwrap();
        assert!(list(&river["path"]).iter().map(point).map(height).is_sorted_by(|a, b| a >= b), "{river}");
    }
    assert!(list(&world["dungeons"]).iter().all(|dungeon| letter(&world["surface"], cell(dungeon)) == '#'));
}

#[test]
fn a_padded_seed_a_share_code_and_one_thread_all_give_the_same_world() {
    let world = small("world").json();
    assert!(burgage("--size 80X64 world --cities 4 --seed").word("  oak ").json() == world);
    let mut by_code = burgage("world --code").word(world["code"].as_str().unwrap());
    by_code.0.env("RAYON_NUM_THREADS", "1");
    assert!(by_code.json() == world);
    let reseeded = burgage("world --seed -elm --code").word(world["code"].as_str().unwrap()).json();
    assert!(reseeded["seed"] == "-elm" && reseeded["width"] == 80 && reseeded["surface"] != world["surface"]);
}

#[test]
fn a_random_seed_is_shown_and_so_is_a_want_of_room() {
    let output = burgage("world --size 48 --sea 40 --cities 99 --format json").exits(0);
    let world: Value = serde_json::from_slice(&output.stdout).unwrap();
    let (seed, placed) = (world["seed"].as_str().unwrap(), list(&world["cities"]).len());
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(notes.contains(seed) && notes.contains(&format!("{placed} of 99")), "{notes}");
}

#[test]
fn the_worlds_text_lists_every_city() {
    let text = grown("world").text();
    for city in list(&grown("world").json()["cities"]) {
        let line = text.lines().find(|line| line.trim_start().starts_with(&format!("{}  ", city["id"])));
        let facts = [city["name"].as_str().unwrap(), &city["population"].to_string()];
        assert!(facts.iter().all(|fact| line.unwrap().contains(fact)), "{text}");
    }
}

#[test]
fn every_finished_door_can_be_walked_to_within_a_towns_rows() {
    for id in 0..4 {
        let town = grown(&format!("town {id}")).json();
        let (mut reached, mut edge) = (BTreeSet::new(), vec![point(&town["centre"])]);
        while let Some((x, y)) = edge.pop() {
            if ".+<>X".contains(walk(&town, (x, y))) && reached.insert((x, y)) {
                edge.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            }
        }
        let finished = list(&town["buildings"]).iter().filter(|one| one["progress"] == 1.0);
        let kept = finished.filter(|one| one["condition"] == "kept");
        let doors: Vec<_> = kept.flat_map(|one| list(&one["doors"])).map(point).collect();
        assert!(doors.len() >= 5);
        for door in doors {
            assert!(walk(&town, door) == '+' && reached.contains(&door), "town {id}, door {door:?}");
        }
        assert!(list(&town["patrols"]).iter().any(|patrol| list(patrol).len() > 2));
        let lights = list(&town["lights"]);
        assert!(!lights.is_empty() && lights.iter().all(|light| reached.contains(&point(light))));
        let detailed: usize =
            list(&town["details"]["children"]).iter().map(|one| list(&one["children"]).len()).sum();
        assert_eq!(detailed, list(&town["buildings"]).len());
    }
}

#[test]
fn a_towns_floors_meet_at_their_stairs_and_its_tree_runs_down_to_a_named_cooks_spatula() {
    let town = grown("town 0").json();
    let stairs = |z: i64, letters: &str| -> BTreeSet<_> {
        let floor = list(&town["floors"]).iter().filter(|floor| floor["z"] == z);
        let rows = floor.flat_map(|floor| list(&floor["walk"]).iter().enumerate());
        let tiles = rows
            .flat_map(|(y, row)| row.as_str().unwrap().char_indices().map(move |(x, letter)| (x, y, letter)));
        tiles.filter(|tile| letters.contains(tile.2)).map(|(x, y, _)| (x, y)).collect()
    };
    assert!(!stairs(0, "<X").is_empty());
    (-3..6).for_each(|z| assert_eq!(stairs(z, "<X"), stairs(z + 1, ">X"), "floor {z}"));

    let (mut details, mut cooks) = (vec![&town["details"]], Vec::new());
    while let Some(detail) = details.pop() {
        let children = list(&detail["children"]);
        if children.iter().any(|child| child["kind"] == "spatula" && child["held"] == "hand") {
            cooks.push(detail["name"].as_str().unwrap());
        }
        details.extend(children);
    }
    assert!(cooks.iter().any(|name| name.starts_with(char::is_uppercase)), "{cooks:?}");
}

#[test]
fn a_town_is_found_by_its_name_in_any_case_and_matches_its_region() {
    let town = grown("town 1").json();
    let name = town["name"].as_str().unwrap();
    assert!(grown("town").word(&name.to_uppercase()).json() == town);
    assert!(grown(&format!("region {}", rectangle(&town))).json()["floors"] == town["floors"]);
    let map = grown(&format!("region {}", rectangle(&town))).text();
    let text = grown("town 1").text();
    assert!(text.starts_with(name) && text.contains(&map) && map.contains("#__"), "{text}");
    grown("town").word(&format!("{name}x")).refuses(1, &format!("the nearest is \"{name}\""));
}

#[test]
fn beyond_the_worlds_edge_there_is_nothing() {
    let region = grown("region -2 -1 5 3").json();
    assert_eq!(region["floors"], json!([{"z": 0, "walk": ["     ", "  ~~~", "  ~~~"]}]));
    grown("region 2560 0 5 5").refuses(1, "0, 0 to 2559, 2047");
}
