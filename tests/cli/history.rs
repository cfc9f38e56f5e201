//! `history`, the realms in `world`, and `--wars`.

use std::collections::BTreeSet;

use super::*;

/// Enough towns for realms to fall out.
const WORLD: &str = "--seed oak --size 128x128 --cities 12";
const WARS: &str = "--wars many --turns 9000";

fn ids(list_of: &Value) -> BTreeSet<i64> {
    list(list_of).iter().map(|it| number(&it["id"])).collect()
}

#[test]
fn the_book_refers_only_to_what_is_in_it_and_agrees_with_the_world() {
    let (folder, is_in) =
        (folder(), |id: &Value, ids: &BTreeSet<i64>| id.is_null() || ids.contains(&number(id)));
    let save = folder.path().join("old.burgage");
    let book = burgage(&format!("history {WORLD} {WARS}")).file("--save", &save).json();
    let [events, people, realms] = ["events", "people", "realms"].map(|name| ids(&book[name]));
    for event in list(&book["events"]) {
        assert!(event["cause"].is_null() || number(&event["cause"]) < number(&event["id"]), "{event}");
        assert!(is_in(&event["cause"], &events) && !list(&event["cities"]).is_empty());
        assert!(
            list(&event["people"]).iter().all(|id| is_in(id, &people))
                && list(&event["realms"]).iter().all(|id| is_in(id, &realms))
        );
    }
    assert!(
        list(&book["people"]).iter().flat_map(|person| list(&person["parents"])).all(|id| is_in(id, &people))
    );
    assert!(
        list(&book["people"]).iter().any(|person| number(&person["born"]) < 0 && !person["died"].is_null())
    );

    let world = burgage("world").file("--load", &save).json();
    let standing = list(&book["realms"])
        .iter()
        .filter(|realm| realm["ended"].is_null())
        .map(|realm| number(&realm["id"]));
    assert_eq!(standing.collect::<BTreeSet<_>>(), ids(&world["realms"]));
    assert!(
        list(&world["realms"])
            .iter()
            .all(|it| list(&it["cities"]).contains(&it["capital"]) && people.contains(&number(&it["ruler"])))
    );

    let text = burgage("history").file("--load", &save).text();
    assert!(list(&book["events"]).iter().all(|event| text.contains(event["text"].as_str().unwrap())));
    for command in ["history --format html", "world --format html --scale 1"] {
        let page = burgage(command).file("--load", &save).text();
        let anchors = |mark: &str| -> BTreeSet<_> {
            page.split(mark).skip(1).map(|rest| rest.split(['>', ' ']).next().unwrap()).collect()
        };
        let (links, targets) = (anchors("href=#"), anchors(" id="));
        assert!(links.len() > 100 && links.is_subset(&targets), "{:?}", links.difference(&targets));
    }
}

#[test]
fn a_world_with_no_wars_has_none_and_its_code_says_so() {
    let wars = |run: Run| list(&run.json()["wars"]).len();
    let code = burgage(&format!("world {WORLD} --wars NONE")).json()["code"].as_str().unwrap().to_owned();
    assert_eq!(wars(burgage(&format!("history --code {code} --turns 9000"))), 0);
    assert!(wars(burgage(&format!("history --code {code} {WARS}"))) > 0);
    small("history --wars lots").refuses(2, "none, few, some or many");
}

#[test]
fn a_worlds_time_lapse_has_a_frame_for_each_step_of_its_history() {
    let bytes = small("world --turns 1800 --format gif --scale 2").bytes();
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let mut changes = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        changes.push(frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count());
    }
    assert!(changes.len() == 60 && changes[1] > 1000, "borders appear in the second frame: {changes:?}");
}
