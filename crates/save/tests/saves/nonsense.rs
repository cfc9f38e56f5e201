//! A save whose checksums are right but whose contents are not is refused, or else it plays.

use serde_json::json;

use super::{damage::refusal, mangling::mangled, *};

/// One place of each sort in the tree: the last item of a list stands for the rest, as does the last good.
fn places(value: &Value, sort: String, place: String, found: &mut BTreeMap<String, String>) {
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                // A short list may be a tuple, whose items are unlike.
                let step = if items.len() == 2 && !item.is_object() { index } else { 0 };
                places(item, format!("{sort}/{step}"), format!("{place}/{index}"), found);
            }
        }
        Value::Object(fields) => {
            let is_by_name = fields.len() > 24 || sort.ends_with("riches");
            for (key, field) in fields {
                let step = if is_by_name { "*" } else { key };
                places(field, format!("{sort}/{step}"), format!("{place}/{key}"), found);
            }
        }
        _ => {}
    }
    found.insert(sort, place);
}

pub(crate) fn wrong_values(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(number) if number.is_f64() => vec![json!(0.0), json!(-1e9), json!(1e30), json!(1e300)],
        Value::Number(_) => [0, 255, 65_535, i32::MIN.into(), i32::MAX.into(), u32::MAX.into(), i64::MAX]
            .map(Value::from)
            .into(),
        Value::Array(items) if !items.is_empty() => {
            vec![json!([]), items[1..].into(), [&items[..], items].concat().into()]
        }
        Value::String(_) => vec![json!("")],
        Value::Null => vec![json!(0), json!(u32::MAX)],
        _ => Vec::new(),
    }
}

/// Spoils every `stride`th sort of place in each way, and gives the count of those refused.
fn sweep(stride: usize) -> usize {
    let (shelf, content, mut tree) = (Shelf::new(), Content::built_in(), bytes::tree_of(saved_game()));
    let (mut found, mut refused, mut panicked) = (BTreeMap::new(), 0, Vec::new());
    places(&tree, String::new(), String::new(), &mut found);
    for place in found.values().step_by(stride) {
        let right = tree.pointer(place).unwrap().clone();
        for wrong in wrong_values(&right) {
            let case = format!("{place} = {:.20}", wrong.to_string());
            println!("{case}");
            *tree.pointer_mut(place).unwrap() = wrong;
            let path = shelf.put("spoilt", &bytes::with_tree(saved_game(), &tree));
            match panic::catch_unwind(|| read(&path, &content).map(|(_, snapshot)| play(snapshot))) {
                Ok(outcome) => refused += usize::from(outcome.is_err()),
                Err(_) => panicked.push(case),
            }
        }
        *tree.pointer_mut(place).unwrap() = right;
    }
    assert!(panicked.is_empty(), "these were accepted, and then panicked:\n{}", panicked.join("\n"));
    refused
}

pub(crate) fn play(snapshot: Snapshot) {
    let mut world = sim::new_world(snapshot, Content::built_in());
    look_at(&world);
    if world.contains_resource::<sim::Character>() {
        act(&mut world, Action::Wait).unwrap();
    }
    pass_turns(&mut world, 100);
    sim::summaries(&world);
}

#[test]
fn a_sample_of_spoilt_values_is_refused_or_plays() {
    assert!(sweep(13) > 0);
}

#[test]
#[ignore = "takes a minute or two"]
fn every_spoilt_value_is_refused_or_plays() {
    assert!(sweep(1) > 0);
}

#[test]
fn a_mangled_body_with_true_checksums_is_refused_or_plays() {
    const CASES: u64 = 160;
    let (shelf, content, body) = (Shelf::new(), Content::built_in(), bytes::body_of(saved_game()));
    let mut refused = 0;
    for case in 0..CASES {
        println!("case {case}");
        let body = mangled(&body, Seed::from_text("body").with(case));
        match read(&shelf.put("mangled", &bytes::with_body(saved_game(), &body)), &content) {
            Ok((_, snapshot)) => play(snapshot),
            Err(error) => {
                let has_reason =
                    matches!(&error.cause, Cause::Damaged(why) | Cause::Incompatible(why) if !why.is_empty());
                assert!(has_reason, "{error}");
                refused += 1;
            }
        }
    }
    assert!((CASES / 3..CASES).contains(&refused), "{refused} of {CASES} were refused");
}

#[test]
fn the_message_says_what_does_not_add_up() {
    for (place, wrong, cause) in [
        ("atlas/routes/0/to", json!(99), "is damaged: a route leads to no city"),
        (
            "cities/0/buildings/town/buildings/0/lot",
            json!(60_000),
            "is damaged: a building is not on its lot",
        ),
        ("cities/0/market/grain/stock", json!(u32::MAX), "is damaged: a city's figures are out of range"),
        ("cities/0/buildings/town/buildings/0/kind", json!("cotage"), "the nearest is \"cottage\""),
    ] {
        let mut tree = bytes::tree_of(saved_game());
        *tree.pointer_mut(&format!("/economy/{place}")).unwrap() = wrong;
        let message = refusal(&bytes::with_tree(saved_game(), &tree));
        assert!(message.ends_with(cause), "{message}");
    }
}
