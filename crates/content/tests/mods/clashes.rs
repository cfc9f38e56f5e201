//! Where one mod undoes another's change, both are named. Nothing else is called a clash.

use super::*;

const WHOLE_DRINK: &str = r#"[(id: "drink", name: "Drink", weight: 6, from: 0.15, per_year: 45,
    goods: [("ale", 1.0), ("wine", 3.2), ("cider", 1.8)])]"#;

fn clashes_of(file: &str, texts: [&str; 2]) -> Vec<String> {
    let [first, second] = [("A", texts[0]), ("B", texts[1])]
        .map(|(name, text)| mod_of(&[("mod.ron", &format!("(name: {name:?})")), (file, text)]));
    load(&[first.path(), second.path()]).unwrap().clashes().iter().map(ToString::to_string).collect()
}

#[test]
fn two_whole_entries_keep_their_meaning_and_are_named_with_what_is_lost() {
    let [cider, perry] = ["cider", "perry"].map(|id| drink_mod(id, Some(WHOLE_DRINK)));
    let content = load(&[cider.path(), perry.path()]).unwrap();
    assert_eq!(drinks(&content), ["ale", "wine", "perry"]);
    let [clash] = content.clashes() else { panic!("{:?}", content.clashes()) };
    assert_eq!(
        clash.to_string(),
        r#"the mods "CIDER" and "PERRY" clash over the need "drink" (goods), and "PERRY" wins"#
    );
    assert!(Path::new(&clash.origins()[0].file).starts_with(cider.path()));
}

#[test]
fn a_field_a_rule_or_a_piece_of_art_that_two_mods_want_otherwise_is_a_clash() {
    let economy = built_in_text("rules/economy.ron");
    let [wages, partners] =
        [("wage: 8", "wage: 9"), ("partners: 6", "partners: 5")].map(|(a, b)| economy.replace(a, b));
    for (file, texts, subject) in [
        (
            "goods.ron",
            [r#"[(change: "ale", price: 9)]"#, r#"[(change: "ale", price: 8)]"#],
            r#"the good "ale" (price)"#,
        ),
        (
            "goods.ron",
            [&goods(&[("mead", "Mead")]), &goods(&[("mead", "Honey wine")])],
            r#"the good "mead" (name)"#,
        ),
        ("rules/economy.ron", ["(coin: (wage: 9))", "(coin: (wage: 10))"], "rules/economy.ron (coin.wage)"),
        ("rules/economy.ron", [&wages, &partners], "rules/economy.ron (coin.wage)"),
        ("art/sprites/oak.png", ["one", "another"], "art/sprites/oak.png"),
        (
            "art/trees.ron",
            [r#"[(id: "x", size: 1)]"#, r#"[(id: "x", size: 2)]"#],
            r#""x" in art/trees (size)"#,
        ),
    ] {
        let expected = format!(r#"the mods "A" and "B" clash over {subject}, and "B" wins"#);
        assert_eq!(clashes_of(file, texts), [expected]);
    }
}

#[test]
fn mods_that_agree_or_change_different_things_do_not_clash() {
    let (economy, all_goods) = (built_in_text("rules/economy.ron"), built_in_text("goods.ron"));
    let [fish, both] = [
        r#"("fish", 1.0)"#,
        r#"("fish",1.0), // Soup.
        ("fruit", 1.0),"#,
    ]
    .map(|more| WHOLE_DRINK.replace(r#"("cider", 1.8)"#, more));
    for (file, texts) in [
        ("goods.ron", [r#"[(change: "ale", price: 9)]"#, r#"[(change: "ale", name: "Beer", price: 9)]"#]),
        ("goods.ron", [&all_goods, r#"[(change: "ale", price: 9)]"#]),
        ("goods.ron", [&goods(&[("mead", "Mead")]), r#"[(change: "mead", price: 9)]"#]),
        ("needs.ron", [&fish, &both]),
        ("rules/economy.ron", [&economy, "(coin: (wage: 9))"]),
        ("rules/economy.ron", ["(coin: (wage: 9))", "(coin: (upkeep: 0.2))"]),
        ("art/sprites/oak.png", ["same", "same"]),
    ] {
        assert_eq!(clashes_of(file, texts), [""; 0], "{file}: {}", texts[1]);
    }
}

#[test]
fn a_copy_that_keeps_its_originals_name_is_reported() {
    let (cider, perry) = (drink_mod("cider", None), drink_mod("perry", None));
    write(perry.path(), "mod.ron", r#"(name: "CIDER")"#);
    let clashes: Vec<_> =
        load(&[cider.path(), perry.path()]).unwrap().clashes().iter().map(ToString::to_string).collect();
    assert_eq!(clashes, [r#"two mods are both named "CIDER", so a save cannot tell which it needs"#]);
}
