//! The history book and the world's timeline.

use super::*;

#[test]
#[ignore = "needs Xvfb"]
fn a_watcher_reads_the_book_replays_the_world_and_changes_nothing() {
    let home = tempdir().unwrap();
    let mut desktop = Desktop::open(home.path(), "--seed oak --watch --size 96 --cities 6 --turns 3600");
    desktop.wait_to_read("year 11");
    desktop.press("space");
    let start = quicksave(&mut desktop, home.path());
    let world = burgage_sim::new_world(start.clone(), Content::built_in());
    let realm = burgage_sim::realms(&world).remove(0);

    desktop.press("k");
    desktop.click(&realm.name);
    desktop.wait_to_read("ITS POLICY, AND WHY");
    desktop.click("Contents");
    desktop.click("Search for a name or an event");
    desktop.type_in("is founded");
    desktop.wait_to_read("EVENTS, THE LATEST FIRST");

    desktop.click("Close");
    desktop.press("m y");
    desktop.wait_to_read("The world in year");
    desktop.press("Escape");
    desktop.wait_until("the timeline to close", |desktop| !desktop.shows("The world in year"));
    assert!(!desktop.shows("Quit to the title"), "Escape closes only the topmost thing");
    assert!(quicksave(&mut desktop, home.path()) == start);
}
