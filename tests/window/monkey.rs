//! Random clicks, keys and changes to the window do no harm.

use std::env;

use burgage_grid::Seed;
use burgage_save::Folders;
use tempfile::tempdir;

use crate::{
    SMALL_WORLD,
    desktop::{Desktop, burgage},
    read_save,
    sight::is_blank,
};

const KEYS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 space Return Escape Escape Tab \
                    Up Down Left Right Prior Next period comma plus minus BackSpace F1 F2 F3 F4 F5 F9 F11";
/// A window cannot be dragged below its least size, but fullscreen takes that of the screen.
const TINY_SCREEN: (u32, u32) = (160, 90);
const SMALL_SCREEN: (u32, u32) = (1024, 600);

/// As arguments for xdotool.
fn antic(seed: Seed, (width, height): (u32, u32)) -> String {
    let point =
        |n| format!("{} {}", seed.with(n).below(width as usize), seed.with(n + 1).below(height as usize));
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    match seed.below(40) {
        0 => "windowminimize WINDOW sleep 0.5 windowactivate WINDOW".to_owned(),
        1 | 2 => format!("windowsize WINDOW {}", point(1)),
        3 => "key F11".to_owned(),
        4..7 => {
            format!("mousemove {} mousedown 1 sleep 0.1 mousemove {} sleep 0.1 mouseup 1", point(1), point(3))
        }
        7..11 => format!("mousemove {} click --repeat 4 --delay 20 {}", point(1), 4 + seed.with(3).below(2)),
        11 => format!("mousemove {} click 3", point(1)),
        12..26 => format!("mousemove {} sleep 0.1 click 1", point(1)),
        _ => format!("key {}", keys[seed.with(1).below(keys.len())]),
    }
}

fn pester(start: &str, screen: (u32, u32)) {
    let antics = env::var("BURGAGE_ANTICS").map_or(150, |count| count.parse().expect("it is a number"));
    let (home, seed) = (tempdir().unwrap(), Seed::from_text(start).with(screen.0.into()));
    let open = || {
        let flags = format!("--seed oak --fullscreen {SMALL_WORLD} {start}");
        let mut desktop = Desktop::on_screen(screen, burgage(home.path()).args(flags.split_whitespace()));
        desktop.wait_until("the first frame", |desktop| !is_blank(&desktop.picture()));
        desktop
    };
    let mut desktop = open();
    for number in 0..antics {
        let antic = antic(seed.with(number), screen);
        desktop.xdotool(&format!("{antic} sleep 0.1"));
        // It may have found the Quit button.
        if let Some(ending) = desktop.ending() {
            assert!(ending.success(), "the game crashed at antic {number}: {antic}");
            desktop = open();
        }
    }
    desktop.xdotool("windowactivate WINDOW sleep 0.5");
    assert!(desktop.close());
    let folders = Folders::under(home.path());
    assert!(!folders.crash_log().exists());
    burgage_save::list(&folders.saves).iter().for_each(|(path, _)| _ = read_save(path));
}

#[test]
#[ignore = "needs Xvfb"]
fn in_the_menus() {
    pester("", SMALL_SCREEN);
}

#[test]
#[ignore = "needs Xvfb"]
fn while_watching() {
    pester("--watch", SMALL_SCREEN);
}

#[test]
#[ignore = "needs Xvfb"]
fn while_playing() {
    pester("--play", SMALL_SCREEN);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_a_tiny_screen() {
    pester("--play", TINY_SCREEN);
}
