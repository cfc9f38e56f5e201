//! Each kind of mistake is reported once, with its file, its line and what to do.

use super::*;

const PRESS: &str = r#"// A comment with a ( bracket.
[
    (
        id: "press",
        name: "Press",
        description: "Presses fruit.",
        form: "workshop",
        rank: Village,
        cost: (labour: 220, materials: [("timber", 50)]),
        workers: 3,
        uses: [("fruit", 14.0)],
        makes: [("ale", 16.0)]
    ),
]"#;

#[test]
fn a_mistake_in_an_entry_names_its_line_and_cause() {
    load(&[mod_of(&[("buildings.ron", PRESS)]).path()]).unwrap();
    for (right, wrong, line, cause) in [
        ("workers", "wrokers", 10, "there is no field \"wrokers\"; the nearest is \"workers\""),
        ("labour", "labor", 9, "the nearest is \"labour\""),
        ("id:", "di:", 3, "the field \"id\" is missing"),
        ("Village", "village", 8, "there is no choice \"village\"; the nearest is \"Village\""),
        ("\"fruit\"", "\"friut\"", 11, "there is no good \"friut\"; the nearest is \"fruit\""),
        ("\"fruit\"", "\"smoked\"", 11, "the nearest is \"smoked_fish\""),
        ("\"workshop\"", "\"Workshop\"", 7, "there is no form \"Workshop\"; the nearest is \"workshop\""),
        ("name: \"Press\",", "", 3, "the field \"name\" is missing"),
        ("workers: 3,", "workers: 3, workers: 4,", 10, "given twice"),
        ("workers: 3,", "workers: 3", 10, "comma"),
        ("workers: 3,", "workers: 3\n\n// Its inputs.", 10, "comma"),
        ("workers: 3", "workers:\u{a0}3", 10, "no-break space"),
        (PRESS, "\n", 2, "empty"),
        ("220,", "220", 9, "comma"),
        ("workers: 3", "workers: 70000", 10, "out of range"),
        ("workers: 3", "workers: \"three\"", 10, "integer"),
        ("labour: 220", "labour: 0", 9, "nonzero"),
        ("14.0", "-14.0", 11, "-14 is not between"),
        ("\"Press\"", "“Press”", 5, "straight double quotes"),
        ("\"press\"", "\"\"", 3, "1 to 64 characters"),
        ("\n]", "", 13, "bracket"),
        ("workers: 3,", "workers: 3, becomes: \"press\",", 3, "cycle"),
    ] {
        let problem = problem_in_file("buildings.ron", &PRESS.replace(right, wrong));
        assert!(problem.origin.file.ends_with("buildings.ron"), "{problem}");
        assert!(problem.origin.line == line && problem.message.contains(cause), "{wrong}: {problem}");
    }
}

#[test]
fn impossible_ranges_and_numbers_are_refused() {
    let ore = |habitat: &str| {
        let entry = r##"id: "tin", name: "Tin", colour: "#888888""##;
        let text = format!("[(\n{entry},\ndeposits: (chance: 0.1, habitat: ({habitat})))]");
        mod_of(&[("resources.ron", &text)])
    };
    load(&[ore("temperature: (0.0, 9.0)").path()]).unwrap();
    for (range, cause) in [("(9.0, 0.0)", "backwards"), ("(-inf, 0.0)", "finite"), ("(0.0, 1e60)", "finite")]
    {
        let problem = problem_in(ore(&format!("temperature: {range}")).path());
        assert!(problem.origin.line == 3 && problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn a_chain_that_needs_its_own_product_is_refused() {
    let press = PRESS.replace("\"fruit\"", "\"yeast\"").replace("\"ale\"", "\"yeast\"");
    let problem =
        problem_in(mod_of(&[("buildings.ron", &press), ("goods.ron", &goods(&[("yeast", "Yeast")]))]).path());
    assert!(problem.origin.line == 3 && problem.message.contains("can never start"), "{problem}");
}

#[test]
fn an_id_given_twice_in_one_mod_names_both_places() {
    let perry = goods(&[("perry", "Perry")]);
    let problem = problem_in(mod_of(&[("goods.ron", &perry), ("goods/more.ron", &perry)]).path());
    assert!(problem.origin.file.ends_with("more.ron"), "{problem}");
    assert!(problem.message.ends_with("goods.ron:2"), "{problem}");
}

#[test]
fn independent_mistakes_are_all_reported_at_once() {
    let two = goods(&[("perry", "Perry"), ("mead", "Mead")]).replace("bulk", "bulck");
    let folder =
        mod_of(&[("goods.ron", &two), ("needs.ron", "[("), ("rules/time.ron", "()"), ("oops.ron", "[]")]);
    assert_eq!(load(&[folder.path()]).map(drop).unwrap_err().0.len(), 5);
}

#[test]
fn a_file_that_cannot_be_parsed_does_not_make_its_ids_dangle() {
    let broken = goods(&[("perry", "Perry")]).replace(']', "");
    let folder = mod_of(&[("goods.ron", &broken), ("buildings.ron", &PRESS.replace("\"ale\"", "\"perry\""))]);
    assert!(problem_in(folder.path()).origin.file.ends_with("goods.ron"));
}

#[test]
fn cut_off_or_absurd_text_is_refused_without_a_panic() {
    let cuts = (0..PRESS.len()).step_by(23).map(|length| PRESS[..length].to_owned());
    for text in cuts.chain(["[".repeat(100_000), format!("[{}]", "(".repeat(5000)), "[3, ()]".to_owned()]) {
        let problems = load(&[mod_of(&[("buildings.ron", &text)]).path()]).map(drop).unwrap_err();
        assert!(problems.0.iter().all(|it| it.origin.file.ends_with("buildings.ron")), "{problems}");
    }
}

#[test]
fn every_table_and_rules_file_refuses_an_unknown_field() {
    let folder = TempDir::new().unwrap();
    let built_in = Files::built_in();
    let files: Vec<_> = built_in.iter().filter(|file| is_rule(file)).collect();
    for file in &files {
        let text =
            file.text().lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n");
        write(folder.path(), &file.path, text.replacen('(', "(surprise: 1, ", 1));
    }
    let problems = load(&[folder.path()]).map(drop).unwrap_err();
    assert_eq!(problems.0.len(), files.len(), "{problems}");
    assert!(problems.0.iter().all(|problem| problem.message.contains("no field \"surprise\"")), "{problems}");
}

#[test]
fn a_rule_that_the_game_could_not_run_by_is_refused_at_its_line() {
    for (file, field, wrong, cause) in [
        ("rules/time.ron", "overland_step_seconds", "4000000000", "3600 seconds at most"),
        ("rules/economy.ron", "ranks", "(500, 400, 900)", "each larger than the last"),
        ("rules/economy.ron", "price_bounds", "(0.0, 4.0)", "between 0.01 and 1"),
        ("rules/economy.ron", "paving", "(labour: 9, materials: [(\"perry\", 1)])", "no chain makes"),
        ("rules/towns.ron", "door", "\"wall\"", "must not block movement"),
        ("rules/towns.ron", "tower", "\"door\"", "must block movement"),
    ] {
        let mut lines: Vec<_> = built_in_text(file).lines().map(str::to_owned).collect();
        let index = lines.iter().position(|line| line.trim().starts_with(&format!("{field}:"))).unwrap();
        lines[index] = format!("{field}: {wrong},");
        let perry = goods(&[("perry", "Perry")]);
        let problem = problem_in(mod_of(&[(file, &lines.join("\n")), ("goods.ron", &perry)]).path());
        assert!(problem.origin.line == index + 1 && problem.message.contains(cause), "{problem}");
    }
}

#[test]
fn an_entry_that_does_not_suit_its_part_is_refused() {
    for (file, entry, cause) in [
        ("tiles.ron", r#"id: "void", name: "Lawn", description: "", terrain: Land"#, "must be Void"),
        ("needs.ron", r#"id: "air", name: "Air", weight: 1, kills: 0.5"#, "nothing that a town can make"),
        ("words.ron", r#"id: "wet", facts: ["rivver"]"#, "the nearest is \"river\""),
    ] {
        let problem = problem_in_file(file, &format!("[\n({entry})]"));
        assert!(problem.origin.line == 2 && problem.message.contains(cause), "{problem}");
    }
}
