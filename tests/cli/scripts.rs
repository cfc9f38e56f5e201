//! `play`: scripts of actions.

use super::*;

fn play(script: impl AsRef<[u8]>, check: impl FnOnce(Run)) {
    let folder = folder();
    let path = folder.path().join("script.ron");
    fs::write(&path, script).unwrap();
    check(grown("play").file("--script", &path));
}

fn outcome(script: impl AsRef<[u8]>) -> Value {
    let mut outcome = Value::Null;
    play(script, |run| outcome = run.json());
    outcome
}

#[test]
fn a_scripted_trader_profits_between_two_cities() {
    // A game begins with ten years of history.
    let (folder, flags) = (folder(), "--seed oak --size 96 --cities 6 --turns 3600");
    let (save, script) = (folder.path().join("oak.burgage"), folder.path().join("script.ron"));
    burgage(&format!("world {flags}")).file("--save", &save).text();
    let figures = burgage("simulate --turns 0").file("--load", &save).json();
    let cities = list(&figures["cities"]);
    let pairs = cities.iter().flat_map(|from| cities.iter().map(move |to| (from, to)));
    let deals = pairs.flat_map(|(from, to)| {
        let goods =
            from["prices"].as_object().unwrap().keys().filter(|&good| number(&from["stocks"][good]) >= 20);
        goods.map(move |good| {
            (to["prices"][good].as_f64().unwrap() / from["prices"][good].as_f64().unwrap(), from, to, good)
        })
    });
    let mut deals: Vec<_> = deals.collect();
    deals.sort_by(|a, b| b.0.total_cmp(&a.0));
    let purse = |actions: String| {
        fs::write(&script, actions).unwrap();
        number(&burgage("play").file("--load", &save).file("--script", &script).json()["character"]["purse"])
    };
    // The fare is not in the prices, and may eat the widest margin.
    let pays = |&(_, from, to, good): &(f64, &Value, &Value, &String)| {
        let (from, to) = (&from["id"], &to["id"]);
        let traded =
            format!("[Arrive({from}), Deal(Buy({good:?}, 12)), Travel({to}), Deal(Sell({good:?}, 12))]");
        purse(traded) > purse(format!("[Arrive({from})]"))
    };
    assert!(deals.iter().take(5).filter(|deal| pays(deal)).count() >= 3);
}

#[test]
fn a_refused_action_is_reported_with_its_line_and_the_script_goes_on() {
    let outcome = outcome("[\n    Wait,\n    Arrive(0),\n    Wait,\n]");
    let events = list(&outcome["events"]);
    assert_eq!(
        (number(&events[0]["line"]), &events[0]["refusal"]),
        (2, &"You have no character in this world.".into())
    );
    assert!(events[2]["refusal"].is_null() && outcome["character"]["name"].is_string());
}

#[test]
fn a_place_far_off_the_map_is_refused() {
    for far in [i32::MIN, i32::MAX] {
        let at = format!("({far}, {far}, 0)");
        let actions = format!("Handle(Open({at})), Thieve(Pick({at})), Delve(Disarm({at})), WalkTo({at})");
        let outcome = outcome(format!("[Arrive(0), {actions}]"));
        let refusals = list(&outcome["events"]).iter().filter(|event| event["refusal"].is_string());
        assert_eq!(refusals.count(), 4, "{outcome}");
    }
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let script = "// A stroll\n[\n    Arrive(0),\n    Step(North),\n]\n";
    let windows = format!("\u{feff}{}", script.replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(outcome(script) == outcome(&windows) && outcome(script) == outcome(wide));
}

#[test]
fn a_bad_script_is_refused_before_anything_runs() {
    let cases = [
        ("[\nArrive(0),\nWiat]", "script.ron:3"),
        (r#"[Deal(Buy("slat", 1))]"#, "salt"),
        ("[PassSeconds(4000000000)]", "3600 days"),
        ("", "empty"),
    ];
    for (script, words) in cases {
        play(script, |run| run.refuses(1, words));
    }
}

#[test]
fn an_amount_of_nothing_moves_nothing() {
    let start = r#"Arrive(0), Deal(Buy("grain", 2))"#;
    let before = outcome(format!("[{start}]"))["character"].clone();
    let (x, y) = point(&before["at"]);
    let nothings = format!(
        r#"Deal(Buy("grain", 0)), Deal(Sell("grain", 0)), Deal(SellItem(0, 0)),
        Handle(Put(item: 0, count: 0, at: ({x}, {y}, 0)))"#
    );
    let after = outcome(format!("[{start}, {nothings}]"));
    assert!(before["pack"].to_string().contains("2 grain") && after["character"] == before, "{after}");
    assert!(
        list(&after["events"])[2..].iter().all(|event| event["refusal"] == "The amount must be 1 or more.")
    );
}
