//! No way out of a game loses it, and the dialogs act only on what they show.

use std::{fs, os::unix::process::ExitStatusExt};

use crate::*;

fn watch(home: &Path, flags: &str) -> (Desktop, u32) {
    let mut desktop = Desktop::open(home, &format!("--watch {SMALL_WORLD} {flags}"));
    desktop.wait_until("the game", |desktop| year(desktop).is_some());
    desktop.press("space");
    let turn = quicksave(&mut desktop, home).turn();
    (desktop, turn)
}

fn pass_a_day(desktop: &mut Desktop, turn: u32) {
    desktop.press("period");
    wait_for_date(desktop, turn + 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_or_a_lost_display_saves_the_game_and_leaves_nothing_else() {
    let home = tempdir().unwrap();
    let target = home.path().join("mine.burgage");
    for (way, number) in [("TERM", Some(15)), ("HUP", Some(1)), ("INT", Some(2)), ("logoff", None)] {
        let (mut desktop, turn) = watch(home.path(), "--seed oak --save mine.burgage --overwrite");
        pass_a_day(&mut desktop, turn);
        if number.is_some() {
            assert_eq!(desktop.signal(way).signal(), number);
        } else {
            // The copy that is kept for this is a second old at most.
            desktop.xdotool("sleep 3");
            desktop.log_off();
        }
        assert_eq!(
            [&saves(home.path())[0].0, &target].map(|path| read_save(path).turn()),
            [turn + 1; 2],
            "{way}"
        );
    }
    let files = fs::read_dir(Folders::under(home.path()).saves).unwrap().count();
    assert_eq!(files, 8, "an autosave and a quicksave of each game");
}

#[test]
#[ignore = "needs Xvfb"]
fn each_game_has_its_own_quicksave_and_loading_autosaves_first() {
    let home = tempdir().unwrap();
    assert!(watch(home.path(), "--seed elm").0.close());
    let elm = saves(home.path());

    let mut desktop = play(home.path(), "us");
    desktop.press("F9");
    desktop.wait_to_read("This game has no quicksave yet.");
    let turn = quicksave(&mut desktop, home.path()).turn();
    pass_a_day(&mut desktop, turn);
    desktop.press("F9");
    wait_for_date(&mut desktop, turn);
    assert_eq!(read_save(&saves(home.path())[0].0).turn(), turn + 1);

    desktop.click("Menu");
    desktop.click("Load");
    desktop.wait_to_read("“oak”, 96 × 96 (this game)");
    desktop.click("Filter saves");
    desktop.type_in("elm");
    desktop.wait_until("the filter", |desktop| !desktop.shows("(this game)"));
    desktop.click("Load");
    desktop.wait_until("the other game", |desktop| !desktop.shows("Pack (") && !desktop.shows("Delete"));
    assert_eq!(quicksave(&mut desktop, home.path()).atlas().settings.seed, "elm");
    assert!(saves(home.path()).contains(&elm[0]), "its autosave is as it was");
}

#[test]
#[ignore = "needs Xvfb"]
fn names_are_kept_apart_and_delete_acts_on_the_row_in_view() {
    let home = tempdir().unwrap();
    let (mut desktop, _) = watch(home.path(), "--seed oak");
    let save_as = |desktop: &mut Desktop, name: &str| {
        ["Menu", "Save"].into_iter().for_each(|label| desktop.click(label));
        desktop.find("Oak, year");
        desktop.type_in(name);
        desktop.press("Return");
    };
    for name in ["a/b", "a:b"] {
        save_as(&mut desktop, name);
        desktop.wait_to_read(&format!("Saved as “{name}”."));
    }
    save_as(&mut desktop, "a/b");
    desktop.wait_to_read("This game has a save named “a/b”");
    ["Cancel", "Close", "Resume"].into_iter().for_each(|label| desktop.click(label));
    save_as(&mut desktop, "  ");
    desktop.wait_to_read("A save needs a name.");

    ["Close", "Load", "Filter saves"].into_iter().for_each(|label| desktop.click(label));
    desktop.type_in("a/b");
    desktop.click("Delete");
    desktop.wait_to_read("Delete “a/b”");
    desktop.click("Delete");
    let names = || saves(home.path()).into_iter().map(|(_, header)| header.name).collect::<Vec<_>>();
    desktop.wait_until("the deletion", |_| names().len() < 3);
    desktop.click("Delete");
    assert!(!desktop.shows("for good?"), "no row is left in view");
    assert_eq!(names(), ["a:b", "Quicksave"]);
}
