use burgage_content::{Files, limits::*};

use super::{
    hall::{Hall, modded, template},
    *,
};

#[test]
fn a_template_that_contains_itself_or_nests_too_deep_is_refused_with_its_chain() {
    let holding = |id: &str, child: &str| template(id, "Item", &format!(r#"children: [(one: "{child}")]"#));
    let refusal =
        modded(&(holding("doll_a", "doll_b") + &holding("doll_b", "doll_a"))).unwrap_err().to_string();
    assert!(
        refusal.ends_with(r#"details.ron:1: "doll_a" contains itself: doll_a > doll_b > doll_a"#),
        "{refusal}"
    );
    let dolls: String =
        (0..MAX_DETAIL_DEPTH).map(|n| holding(&format!("doll{n}"), &format!("doll{}", n + 1))).collect();
    let refusal =
        modded(&(dolls + &template(&format!("doll{MAX_DETAIL_DEPTH}"), "Item", ""))).unwrap_err().to_string();
    assert!(refusal.contains(&format!(r#""doll0" nests more than {MAX_DETAIL_DEPTH} deep"#)), "{refusal}");
}

#[test]
fn senseless_rules_are_refused_by_name() {
    let rules = r#"children: [(tries: 2), (one: "kitchen"), (one: "stock"), (one: "bed", size: Full), (one: "bed", lock: 1)]"#;
    let refusal = modded(&template("odd", "Furniture", rules)).unwrap_err().to_string();
    for fault in
        ["exactly one of", "cannot be part of a thing", "is a Kit", "cannot be Full", "cannot have a lock"]
    {
        assert!(
            refusal.lines().any(|line| line.contains(r#"in "odd": "#) && line.contains(fault)),
            "{refusal}"
        );
    }
}

#[test]
fn a_million_details_stop_at_the_limit() {
    let pins = r#"(one: "pin", tries: 100, children: [(one: "pin", tries: 100, children: [(one: "pin", tries: 100)])])"#;
    let interior = Hall::new(5, 5, 1, pins).furnishings(1).next().unwrap();
    assert_eq!(interior.nodes().count(), MAX_DETAILS);
}

#[test]
fn a_mod_alone_adds_a_room_to_inns_and_things_to_a_room_a_district_and_the_town() {
    let joining =
        |id, nature, parent, rest| template(id, nature, &format!(r#"joins: [("{parent}", ())], {rest}"#));
    let details = [
        joining("still_room", "Room", "inn", r#"size: Tiles(2, 2), children: [(one: "cauldron")]"#),
        joining("mouse", "Item", "kitchen", ""),
        joining("gnome", "Furniture", "trading_quarter", ""),
        joining("molehill", "Furniture", "town", ""),
    ];
    let content = modded(&details.concat()).unwrap();
    let is_an_inn = |building: &Building| content.buildings[building.kind].id == "inn";
    let interiors = TOWNS.iter().enumerate().flat_map(|(number, Furnished { town, .. })| {
        let buildings = town.buildings().filter(move |building| number == 0 || is_an_inn(building));
        buildings.map(|building| furnish(&content, town, building))
    });
    let interiors: Vec<_> = interiors.collect();
    let having = |kind| interiors.iter().filter(|interior| !all(&content, interior, kind).is_empty()).count();
    let (inns, stills) = (having("inn"), having("still_room"));
    assert!(2 * stills > inns, "{stills} of {inns} inns have the room");
    for (kind, parent) in [
        ("still_room", "inn"),
        ("cauldron", "still_room"),
        ("mouse", "kitchen"),
        ("gnome", "yard"),
        ("molehill", "yard"),
    ] {
        let is_built = |interior: &Interior| {
            let nodes = all(&content, interior, kind);
            nodes.iter().any(|node| content.details[interior.node(node.parent.unwrap()).kind].id == parent)
        };
        assert!(interiors.iter().any(is_built), "no {kind} in any {parent}");
    }
}

#[test]
fn a_building_that_no_template_names_is_furnished_as_a_workplace() {
    let cider = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/mods/cider");
    let content = Content::load(Files::built_in().with_mod(&cider).unwrap()).unwrap();
    let mut town = towns::town(&content, 0, 5);
    let press = town.begin(&content, content.buildings.require("cider_press").unwrap(), 99).unwrap();
    let interior = furnish(&content, &town, town.building(press).unwrap());
    assert_eq!(all(&content, &interior, "workroom").len(), 1);
    assert!(interior.nodes().any(|(_, node)| node.good == content.goods.find("cider")));
}

#[test]
fn the_manuals_room_is_built_and_its_limits_are_the_real_ones() {
    let page = include_str!("../../../../docs/modding/interiors.md").replace("\r\n", "\n");
    let example = page.split_once("```ron details.ron\n[").and_then(|(_, rest)| rest.split_once("]\n```"));
    let content = modded(example.unwrap().0).unwrap();
    let inns =
        kept().map(|(building, _)| building).filter(|building| content.buildings[building.kind].id == "inn");
    let has_still = |inn: &Arc<Building>| {
        let town = &TOWNS.iter().find(|town| town.town.building(inn.id) == Some(inn)).unwrap().town;
        !all(&content, &furnish(&content, town, inn), "still_room").is_empty()
    };
    assert!(inns.filter(|inn| has_still(inn)).count() >= 3);
    assert!([MAX_DETAIL_DEPTH, MAX_DETAILS].iter().all(|limit| page.contains(&format!("| {limit} |"))));
}
