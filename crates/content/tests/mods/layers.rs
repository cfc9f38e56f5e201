//! What a mod changes, and what it leaves alone.

use super::*;

#[test]
fn a_mod_adds_and_replaces_by_id_and_moves_no_entry() {
    let folder = mod_of(&[("goods.ron", &goods(&[("perry", "Perry"), ("grain", "Corn")]))]);
    let (before, after) = (Content::built_in(), load(&[folder.path()]).unwrap());
    assert_eq!(name_of_good(&after, "grain"), "Corn");
    assert_eq!(name_of_good(&after, "perry"), "Perry");
    assert_eq!(after.goods.len(), before.goods.len() + 1);
    assert!(before.goods.iter().all(|(id, good)| after.goods[id].id == good.id));
}

#[test]
fn the_later_mod_wins_and_may_be_named_by_the_earlier() {
    let need = r#"[(id: "cheer", name: "Cheer", weight: 1, per_year: 1.0, goods: [("perry", 1.0)])]"#;
    let first = mod_of(&[("goods.ron", &goods(&[("grain", "Corn")])), ("needs/cheer.ron", need)]);
    let second = mod_of(&[("goods/more/drinks.ron", &goods(&[("grain", "Wheat"), ("perry", "Perry")]))]);
    assert_eq!(name_of_good(&load(&[first.path(), second.path()]).unwrap(), "grain"), "Wheat");
    assert_eq!(name_of_good(&load(&[second.path(), first.path()]).unwrap(), "grain"), "Corn");
}

#[test]
fn a_rules_file_replaces_the_built_in_one() {
    let seconds = Content::built_in().time.town_step_seconds;
    let field = |seconds: u32| format!("town_step_seconds: {seconds}");
    let rules = built_in_text("rules/time.ron").replace(&field(seconds.get()), &field(seconds.get() + 1));
    let content = load(&[mod_of(&[("rules/time.ron", &rules)]).path()]).unwrap();
    assert_eq!(content.time.town_step_seconds.get(), seconds.get() + 1);
}

#[test]
fn the_built_in_content_used_as_a_mod_changes_nothing() {
    let folder = TempDir::new().unwrap();
    let count = Files::built_in().iter().count();
    assert_eq!(write_built_in(folder.path(), &[]), Ok(count));
    let content = load(&[folder.path()]).unwrap();
    assert_eq!(content.files().iter().filter(|file| file.layer == 1).count(), count);
    assert!(content.goods.origin(Default::default()).file.starts_with(folder.path().to_str().unwrap()));
    assert!(format!("{content:?}") == format!("{:?}", Content::built_in()), "an entry or a rule differs");
    assert_eq!(content.files().rule_changing_mods(), [""; 0]);
}

#[test]
fn writing_the_built_in_content_never_overwrites_an_edit() {
    let folder = mod_of(&[("goods.ron", "[]")]);
    assert!(write_built_in(folder.path(), &[]).unwrap_err().origin.file.ends_with("goods.ron"));
    assert_eq!(fs::read_to_string(folder.path().join("goods.ron")).unwrap(), "[]");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_save_needs_the_mods_that_change_more_than_the_art() {
    let art = mod_of(&[("mod.ron", r#"(name: "Art")"#), ("art/sprites/oak.png", "")]);
    let corn = mod_of(&[("mod.ron", r#"(name: "Corn")"#), ("goods.ron", &goods(&[("grain", "Corn")]))]);
    let undo = mod_of(&[("mod.ron", r#"(name: "Undo")"#), ("goods.ron", &built_in_text("goods.ron"))]);
    let content = load(&[art.path(), corn.path(), undo.path()]).unwrap();
    assert_eq!(content.files().mods(), ["Art", "Corn", "Undo"]);
    assert_eq!(content.files().rule_changing_mods(), ["Corn", "Undo"]);
}
