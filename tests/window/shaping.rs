//! Drawing a world, ruling a town and using a power, by pointer.

use burgage_atlas::Base;

use crate::*;

fn drag(desktop: &Desktop, (x, y): (u32, u32), (to_x, to_y): (u32, u32)) {
    desktop.xdotool(&format!(
        "mousemove --window WINDOW {x} {y} sleep 0.4 mousedown 1 sleep 0.4 \
         mousemove --window WINDOW {to_x} {to_y} sleep 0.4 mouseup 1 sleep 0.4"
    ));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_world_is_drawn_on_a_blank_sea_and_the_last_stroke_undone() {
    let home = tempdir().unwrap();
    let mut desktop = Desktop::open(home.path(), &format!("--seed oak {SMALL_WORLD}"));
    ["New game", "Continents", "Blank sea, to draw on"].into_iter().for_each(|label| desktop.click(label));
    desktop.wait_to_read("your first land");
    for down in [0, 60, 120] {
        drag(&desktop, (MAP.0, MAP.1 - down), (MAP.0 + 200, MAP.1 - down));
    }
    desktop.press("ctrl+z");
    desktop.click("Watch");
    desktop.wait_until("the game", |desktop| year(desktop).is_some());

    let game = quicksave(&mut desktop, home.path());
    let edits = &game.atlas().settings.edits;
    assert!(edits.base == Base::OpenSea && edits.strokes.len() == 2 && !game.atlas().sites.is_empty());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_power_is_used_and_gone_back_on_and_a_charter_taken() {
    let home = tempdir().unwrap();
    let mut desktop = Desktop::open(home.path(), &format!("--seed oak --watch {SMALL_WORLD}"));
    desktop.wait_until("the game", |desktop| year(desktop).is_some());
    desktop.press("space");
    let before = quicksave(&mut desktop, home.path());

    desktop.press("F4");
    desktop.click("Send newcomers");
    desktop.xdotool(&format!("mousemove --window WINDOW {} {} sleep 0.5 click 1", MAP.0, MAP.1));
    desktop.wait_to_read("the same dream");
    assert_ne!(quicksave(&mut desktop, home.path()).populations(), before.populations());

    desktop.click("Go back…");
    desktop.click(&format!("Before the coming of the dreamers: {}", Date(before.turn())));
    desktop.wait_to_read("the moment before");
    assert!(quicksave(&mut desktop, home.path()) == before);

    desktop.press("F4");
    ["Close", "Rule", "Take the charter"].into_iter().for_each(|label| desktop.click(label));
    desktop.wait_to_read("years left");
}
