//! What is typed into the menus, and what they say of mods.

use std::fs;

use burgage_atlas::WorldSettings;

use crate::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_share_code_in_the_seeds_field_gives_its_own_world() {
    let home = tempdir().unwrap();
    let shared =
        WorldSettings { width: 64, height: 48, cities: 2, history_years: 0, ..WorldSettings::new("elm") };
    let code = shared.code();
    let mut desktop = Desktop::open(home.path(), &format!("--seed oak {SMALL_WORLD}"));
    desktop.click("New game");
    desktop.click("oak");
    desktop.press("ctrl+a");
    desktop.type_in(&code[..30]);
    desktop.wait_to_read("cut short");
    desktop.type_in(&code[30..]);
    desktop.press("Return");
    desktop.find("elm");
    desktop.click("Watch");
    desktop.wait_until("the game", |desktop| year(desktop).is_some());
    assert_eq!(quicksave(&mut desktop, home.path()).atlas().settings, shared);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mods_screen_names_a_clash_while_both_mods_are_on() {
    let home = tempdir().unwrap();
    for (name, price) in [("Cheap", 2), ("Dear", 9)] {
        let folder = Folders::under(home.path()).mods.join(name).join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("goods.ron"), format!(r#"[(change: "ale", price: {price})]"#)).unwrap();
    }
    let mut desktop = Desktop::open(home.path(), SMALL_WORLD);
    ["Mods", "Cheap", "Dear"].into_iter().for_each(|label| desktop.click(label));
    desktop.wait_to_read(r#"The mods "Cheap" and "Dear" clash over the good "ale" (price)"#);
    desktop.click("Cheap");
    desktop.wait_until("the clash to go", |desktop| !desktop.shows("clash"));
}
