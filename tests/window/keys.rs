//! Keys do what the screen says, on any keyboard, and nothing that it does not show.

use crate::*;

#[test]
#[ignore = "needs Xvfb"]
fn hints_name_the_keys_as_they_are_printed() {
    for (layout, north, sneak, world) in [("de", "W", "Y", "M"), ("fr", "Z", "W", "Comma")] {
        let home = tempdir().unwrap();
        let mut desktop = play(home.path(), layout);
        assert_eq!(desktop.beside("Sneak"), sneak);
        let start = quicksave(&mut desktop, home.path());
        desktop.press(&north.to_lowercase());
        let [from, to] =
            [start, quicksave(&mut desktop, home.path())].map(|game| game.character().unwrap().tile);
        assert_eq!(to, from.offset(0, -1), "{north} walks north on {layout}");
        desktop.press("F1");
        assert_eq!(desktop.beside("Sneak: silent, at half speed"), sneak);
        assert_eq!(desktop.beside("Walk or pan north"), format!("{north},  Up,  Num 8"));
        assert_eq!(desktop.beside("Zoom in"), "+,  Num +");
        desktop.click("Filter actions");
        desktop.type_in("whole");
        assert_eq!(desktop.beside("See the whole world"), world);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn only_a_text_field_takes_the_keys_and_a_shortcut_is_no_step() {
    for layout in ["us", "fr"] {
        let home = tempdir().unwrap();
        let mut desktop = play(home.path(), layout);
        desktop.press("Tab");
        let start = quicksave(&mut desktop, home.path());
        desktop.press("ctrl+s");
        desktop.xdotool("keydown ctrl keydown s sleep 0.4 keyup ctrl sleep 0.6 keyup s");
        assert!(quicksave(&mut desktop, home.path()) == start, "Ctrl+S changes nothing");
        desktop.press("Tab Escape");
        desktop.wait_to_read("Quit to the title");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn on_the_world_map_a_characters_key_only_brings_the_camera_back() {
    let home = tempdir().unwrap();
    let mut desktop = play(home.path(), "us");
    let start = quicksave(&mut desktop, home.path());
    for key in ["e", "d", "z", "x"] {
        desktop.press("m");
        desktop.wait_until("the cards to go", |desktop| !desktop.shows("Pack ("));
        desktop.press(key);
        desktop.wait_to_read("Pack (");
        assert!(quicksave(&mut desktop, home.path()) == start, "{key} acted unseen");
    }
    desktop.press("e");
    assert!(quicksave(&mut desktop, home.path()) != start, "there was something for E to do");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_thief_and_the_watcher_each_have_their_own_screen() {
    let home = tempdir().unwrap();
    let mut desktop = play(home.path(), "us");
    let start = quicksave(&mut desktop, home.path());
    desktop.press("c u");
    desktop.press("i");
    desktop.wait_to_read("Carrying");
    assert!(!desktop.shows("Lift roofs") && !desktop.shows("Prosperity"));
    desktop.press("Escape");
    desktop.wait_until("the pack to close", |desktop| !desktop.shows("Carrying"));
    desktop.press("m");
    desktop.wait_until("the cards to go", |desktop| !desktop.shows("Pack ("));
    desktop.press("m");
    desktop.wait_to_read("Pack (");

    desktop.press("F2");
    desktop.wait_to_read("Lift roofs");
    desktop.press("e d x");
    assert!(!desktop.shows("Pack ("));
    desktop.press("F2");
    desktop.wait_to_read("Pack (");
    assert!(quicksave(&mut desktop, home.path()) == start, "a watcher's keys moved the character");
}
