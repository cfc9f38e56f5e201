//! Format 2 had the whole game in one layer, its actors in lists, its history as sentences, and towns that never grew.

use serde_json::{Value, json};

use super::packed::{Fields, Packed};

pub(super) fn into_layers(body: Packed) -> Option<Packed> {
    // What stays in `economy` is the atlas, the clock, the cities, the shipments, the traffic and the ledger.
    let mut economy = body.fields()?;
    let mut unpack = |name| economy.remove(name)?.tree();
    let (mut play, mut chronicle, character) = (unpack("play")?, unpack("chronicle")?, unpack("character")?);
    let history = history(take(&mut chronicle, "entries")?, take(play.get_mut("news")?, "reports")?)?;
    economy.insert("history".to_owned(), Packed::of(&history)?);
    let cities = economy.remove("cities")?.items()?.into_iter().map(city).collect::<Option<_>>()?;
    economy.insert("cities".to_owned(), Packed::of_items(cities)?);

    let mut actors = gather(play.get_mut("watch")?, &["doused", "unheard"])?;
    actors["taken"] = take(play.get_mut("changes")?, "taken")?;
    actors["doors"] = take(&mut play, "doors")?;
    actors["interiors"] = take(&mut play, "interiors")?;

    let mut layers = Fields::from([("economy".to_owned(), Packed::of_fields(economy)?)]);
    for (name, layer) in [("actors", actors), ("folk", folk(&mut play)?), ("heist", heist(play, character)?)]
    {
        layers.insert(name.to_owned(), Packed::of(&layer)?);
    }
    Packed::of_fields(layers)
}

fn city(city: Packed) -> Option<Packed> {
    let mut city = city.fields()?;
    let (mut buildings, mut works) = (city.remove("fabric")?.fields()?, city.remove("works")?.tree()?);
    for work in works.get_mut("sites")?.as_array_mut()? {
        let holdup = work.get_mut("holdup")?;
        if holdup == "Robbery" {
            *holdup = json!("Backer");
        }
    }
    let town = town(buildings.remove("town")?)?;
    buildings.insert("town".to_owned(), town);
    city.extend([
        ("buildings".to_owned(), Packed::of_fields(buildings)?),
        ("works".to_owned(), Packed::of(&works)?),
    ]);
    Packed::of_fields(city)
}

/// A town had one plan, with one wall. That becomes its first ward and its first line.
fn town(town: Packed) -> Option<Packed> {
    let mut town = town.fields()?;
    let mut plan = town.remove("plan")?.fields()?;
    let count = |name: &str| rmp::decode::read_array_len(&mut &plan.get(name)?.0[..]).ok();
    let (stretches, lots) = (count("stretches")?, count("lots")?);
    let mut unpack = |name| plan.remove(name)?.tree();
    let (water, mut thickets) = (unpack("water")?, unpack("thickets")?);
    for thicket in thickets.as_array_mut()?.iter_mut().filter(|thicket| thicket["closure"] == "Wall") {
        thicket["closure"] = json!({ "Line": 0 });
    }
    let settlement = json!({ "centre": unpack("centre")?, "area": water.get("area")? });
    let line = json!({ "work": null, "tiles": unpack("wall")?, "length": unpack("wall_length")?, "wards_before": 0 });
    let ward = json!({
        "settlement": 0, "water": water, "aprons": unpack("aprons")?, "district_map": unpack("district_map")?,
        "has_grounds": true, "stretches": { "start": 0, "end": stretches }, "lots": { "start": 0, "end": lots },
    });
    for (name, part) in [
        ("settlements", json!([settlement])),
        ("wards", json!([ward])),
        ("lines", json!([line])),
        ("thickets", thickets),
    ] {
        plan.insert(name.to_owned(), Packed::of(&part)?);
    }
    let rising = json!([{ "turns": town.remove("wall_raised")?.tree()?, "razed": null }]);
    town.extend([
        ("plan".to_owned(), Packed::of_fields(plan)?),
        ("risings".to_owned(), Packed::of(&rising)?),
    ]);
    Packed::of_fields(town)
}

fn folk(play: &mut Value) -> Option<Value> {
    let (mut old, mut folk) = (take(play, "folk")?, gather(play, &["news", "journal", "lull"])?);
    folk["nearby"] = each(take(&mut old, "about")?, |mut person| {
        // Format 2 kept the path backwards.
        let mut path = take(&mut person, "way")?;
        path.as_array_mut()?.reverse();
        let (id, pose) = (take(&mut person, "id")?, take(&mut person, "pose")?);
        let position = position(&mut person)?;
        Some(json!({ "id": id, "position": position, "pose": pose, "path": path, "person": person }))
    })?;
    folk["hiring"] = take(&mut old, "hiring")?;
    folk["met"] = take(&mut old, "met")?;
    folk["last_step"] = old;
    Some(folk)
}

/// Takes what the other layers have left of `play`.
fn heist(mut play: Value, character: Value) -> Option<Value> {
    rename(&mut play, "band", "crew")?;
    play["character"] = character;
    play["dropped"] = take(&mut take(&mut play, "changes")?, "left")?;
    play["guards"] = each(take(play.get_mut("watch")?, "guards")?, |mut guard| {
        let (position, is_on_duty) = (position(&mut guard)?, take(&mut guard, "is_on_duty")?);
        Some(json!({ "position": position, "is_on_duty": is_on_duty, "guard": guard }))
    })?;
    play["prowlers"] = each(take(play.get_mut("dangers")?, "prowlers")?, |mut prowler| {
        Some(json!({ "position": position(&mut prowler)?, "prowling": prowler }))
    })?;
    play["sidekicks"] = each(take(play.get_mut("crew")?, "members")?, |mut member| {
        let (position, path) = (position(&mut member)?, take(&mut member, "route")?);
        Some(json!({ "position": position, "path": path, "member": member }))
    })?;
    let mut dealt = take(&mut play, "dealt")?;
    rename(&mut dealt, "robberies", "unfound")?;
    play["robberies"] = gather(&mut dealt, &["unfound", "seized"])?;
    play["reputation"] = gather(&mut dealt, &["standings", "tip"])?;
    play["tab"] = gather(&mut dealt, &["sober", "round"])?;
    play["bribes"] = take(&mut dealt, "bribes")?;
    play["gifts"] = take(&mut dealt, "gifts")?;
    Some(play)
}

/// Merges the chronicle, which keeps its sentences, with the reports that townsfolk talked of.
fn history(entries: Value, reports: Value) -> Option<Value> {
    let place =
        |it: &Value| Some((it.get("turn")?.as_u64()?, it.get("city")?.as_u64()?, it.get("at")?.clone()));
    let mut events = Vec::new();
    for entry in entries.as_array()? {
        let words = json!({
            "category": entry["happening"], "text": entry["text"], "reason": entry["cause"],
            "figure": entry["figure"], "name": entry["about"], "building": null,
        });
        events.push((place(entry)?, json!({ "Recounted": words })));
    }
    for report in reports.as_array()? {
        let (place, (affair, details)) = (place(report)?, report.get("affair")?.as_object()?.iter().next()?);
        let kind = match affair.as_str() {
            "Grip" => json!({ "LevyImposed": { "by": details["villain"] } }),
            "Relief" => json!({ "LevyLifted": { "by": details["villain"] } }),
            "Downfall" => json!({ "Downfall": { "of": details["villain"] } }),
            "Robbery" => {
                // A robbery was in both lists. One that the chronicle has dropped is too old to be talked of.
                let here = events.iter_mut().filter(|(other, _)| *other == place);
                let told = here.filter_map(|(_, kind)| kind.get_mut("Recounted"));
                for words in told.filter(|words| words["category"] == "Robbery") {
                    words["figure"] = details["worth"].clone();
                    words["name"] = details["thief"].clone();
                    words["building"] = details["building"].clone();
                }
                continue;
            }
            _ => report["affair"].clone(),
        };
        events.push((place, kind));
    }
    events.sort_by_key(|&((turn, city, _), _)| (turn, city));
    let days = events.chunk_by(|(a, _), (b, _)| (a.0, a.1) == (b.0, b.1));
    let numbered = days.flat_map(|day| day.iter().enumerate()).map(|(number, ((turn, city, at), kind))| {
        json!({ "id": { "turn": turn, "city": city, "number": number }, "at": at, "kind": kind, "cause": null })
    });
    Some(numbered.collect())
}

fn take(object: &mut Value, key: &str) -> Option<Value> {
    object.as_object_mut()?.remove(key)
}

fn rename(object: &mut Value, from: &str, to: &str) -> Option<()> {
    object[to] = take(object, from)?;
    Some(())
}

/// Moves some fields into a new object.
fn gather(object: &mut Value, keys: &[&str]) -> Option<Value> {
    keys.iter().map(|&key| Some((key, take(object, key)?))).collect()
}

fn position(actor: &mut Value) -> Option<Value> {
    Some(json!([take(actor, "at")?, take(actor, "facing")?]))
}

fn each(list: Value, change: impl FnMut(Value) -> Option<Value>) -> Option<Value> {
    let Value::Array(items) = list else { return None };
    items.into_iter().map(change).collect()
}
