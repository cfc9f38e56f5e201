//! Random clicks, keys and changes to the window do no harm.

use std::env;

use burgage_grid::Seed;
use burgage_save::Folders;
use tempfile::tempdir;

use crate::{
    SMALL_WORLD,
    desktop::{Desktop, Label, SCREEN, burgage},
    read_save,
    sight::is_blank,
};

const KEYS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 8 9 0 space Return Escape Escape Tab \
                    Up Down Left Right Prior Next period comma plus minus BackSpace F1 F2 F3 F4 F5 F9 F11";
/// A window cannot be dragged below its least size, but fullscreen takes that of the screen.
const TINY_SCREEN: (u32, u32) = (160, 90);
const SMALL_SCREEN: (u32, u32) = (1024, 600);

/// The way to each screen that chance seldom finds: a label to click, `+` and a key, or `?` and words to wait for.
const SCREENS: [(&str, &str); 18] = [
    ("", "Mods, ?Copy that path"),
    ("", "Settings, ?Fullscreen"),
    ("", "New game, Shape it, ?Raise"),
    ("", "New game, Open…, ?Open a picture or a world"),
    ("", "New game, Your character, ?Difficulty"),
    ("", "New game, Export, Write the file, ?Exported to"),
    ("--watch", "Menu, Save, ?Save"),
    ("--watch", "Menu, Export, ?Write the file"),
    ("--watch", "?year 3, +F1, ?Walk or pan north"),
    ("--watch", "?year 3, +F4, ?Send newcomers"),
    ("--watch", "Rule, ?Take the charter, Take the charter, ?years left"),
    ("--watch", "?year 3, +l k, ?Contents"),
    ("--watch", "?year 3, +m y, ?The world in year"),
    ("--watch", "?year 3, +p, ?Buildings"),
    ("--play", "Skip, ?Pack (, +j, Skills and property"),
    ("--play", "Skip, ?Pack (, +b, ?Filter stalls"),
    ("--play", "Skip, ?Pack (, +i, ?Worth"),
    ("--play", "Skip, ?Pack (, +n"),
];

/// As arguments for xdotool.
fn antic(seed: Seed, (width, height): (u32, u32), labels: &[Label]) -> String {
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
        // The later half of the labels are those in front.
        12..21
            if let Some(label) =
                labels.iter().rev().nth(seed.with(1).below(labels.len() / (1 + seed.with(2).below(2)))) =>
        {
            format!("mousemove --window WINDOW {} {} sleep 0.1 click 1", label.middle().0, label.middle().1)
        }
        12..26 => format!("mousemove {} sleep 0.1 click 1", point(1)),
        _ => format!("key {}", keys[seed.with(1).below(keys.len())]),
    }
}

fn antics() -> u64 {
    env::var("BURGAGE_ANTICS").map_or(150, |count| count.parse().expect("it is a number"))
}

fn pester(start: &str, screen: (u32, u32)) {
    pester_after(start, screen, "", antics());
}

/// `way` has keys to press, labels to click and words to wait for, as in [`SCREENS`].
fn pester_after(start: &str, screen: (u32, u32), way: &str, antics: u64) {
    let (home, seed) = (tempdir().unwrap(), Seed::from_text(start).with(screen.0.into()).branch(way));
    let open = || {
        let flags = format!("--seed oak --fullscreen {SMALL_WORLD} {start}");
        let mut desktop = Desktop::on_screen(screen, burgage(home.path()).args(flags.split_whitespace()));
        desktop.wait_until("the first frame", |desktop| !is_blank(&desktop.picture()));
        desktop
    };
    let mut desktop = open();
    for step in way.split_terminator(", ") {
        match step.split_at(1) {
            ("+", keys) => desktop.press(keys),
            ("?", words) => desktop.wait_to_read(words),
            _ => desktop.click(step),
        }
    }
    for number in 0..antics {
        let antic = antic(seed.with(number), screen, &desktop.labels());
        desktop.xdotool(&format!("{antic} sleep 0.1"));
        // It may have found the Quit button.
        if let Some(ending) = desktop.ending() {
            assert!(ending.success(), "the game crashed at antic {number} after {way:?}: {antic}");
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

#[test]
#[ignore = "needs Xvfb"]
fn on_each_screen() {
    SCREENS.into_iter().for_each(|(start, way)| pester_after(start, SCREEN, way, antics() / 8));
}
