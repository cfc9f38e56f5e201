//! Plays the real game in a real window, and checks what shows and what is saved.
//!
//! The tests that need Xvfb are ignored by default. `cargo window-tests` runs them.
#![cfg(target_os = "linux")]

mod book;
mod desktop;
mod exports;
mod keys;
mod machines;
mod menus;
mod monkey;
mod saves;
mod shaping;
mod sight;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use burgage_content::{Content, Files};
use burgage_grid::Coord;
use burgage_save::{Folders, Header};
use burgage_sim::{Date, Snapshot};
use desktop::{Desktop, SCREEN, burgage};
use image::RgbImage;
use sight::{change, is_a_world, is_blank, is_tile_art, map};
use tempfile::tempdir;

const SMALL_WORLD: &str = "--size 96 --cities 6 --turns 720";

/// A place on the map, at the window's first size.
const MAP: (u32, u32) = (470, 380);

fn read_save(path: &Path) -> Snapshot {
    let content = Arc::new(Content::load(Files::built_in()).unwrap());
    burgage_save::read(path, &content).unwrap().1
}

/// Newest first.
fn saves(home: &Path) -> Vec<(PathBuf, Header)> {
    let saves = burgage_save::list(&Folders::under(home).saves).into_iter();
    saves.map(|(path, header)| (path, header.unwrap())).collect()
}

/// The game as it stands, by way of the quicksave key.
fn quicksave(desktop: &mut Desktop, home: &Path) -> Snapshot {
    let before = saves(home).into_iter().next();
    desktop.press("F5");
    let (path, _) = desktop.wait_for("the quicksave", |_| {
        saves(home).into_iter().next().filter(|newest| Some(newest) != before.as_ref())
    });
    read_save(&path)
}

/// A character in the street, past the opening scene.
fn play(home: &Path, layout: &str) -> Desktop {
    let flags = format!("--seed oak --play {SMALL_WORLD}");
    let mut desktop = Desktop::with_keyboard(layout, SCREEN, burgage(home).args(flags.split(' ')));
    desktop.click("Skip");
    desktop.wait_to_read("Pack (");
    desktop
}

fn wait_for_date(desktop: &mut Desktop, turn: u32) {
    let title = format!("Burgage: {}", Date(turn));
    desktop.wait_until(&title, |desktop| desktop.title() == title);
}

/// Rain and snow are drawn finer than tiles, and a game that was paused by hand may have stopped on any day.
fn tile_art_on_a_dry_day(desktop: &mut Desktop) -> RgbImage {
    for _ in 0..20 {
        let window = desktop.wait_to_see("a still picture", |_| true);
        if is_tile_art(&map(&window)) {
            return window;
        }
        desktop.press("period");
    }
    desktop.wait_to_see("tile art", |window| is_tile_art(&map(window)))
}

fn year(desktop: &Desktop) -> Option<u32> {
    desktop.title().rsplit(' ').next()?.parse().ok()
}

fn buildings(game: &Snapshot) -> usize {
    game.towns().iter().map(|town| town.buildings().count()).sum()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_world_is_previewed_started_zoomed_run_and_made_fullscreen() {
    let home = tempdir().unwrap();
    let mut desktop = Desktop::open(home.path(), &format!("--seed oak {SMALL_WORLD}"));
    desktop.wait_to_see("the title", |window| is_a_world(&map(window)));
    desktop.click("New game");
    let oak = map(&desktop.wait_to_see("the preview", |window| is_a_world(&map(window))));

    desktop.click("Copy");
    desktop.click("oak");
    desktop.press("ctrl+a e l m Return");
    desktop.wait_to_see("another seed's world", |window| {
        is_a_world(&map(window)) && change(&oak, &map(window)) > 0.5
    });

    desktop.click("Paste");
    desktop.wait_to_see("the copied code's world", |window| change(&oak, &map(window)) < 0.05);

    desktop.click("Watch");
    desktop.wait_until("the game", |desktop| year(desktop).is_some());
    desktop.press("space");
    let first = quicksave(&mut desktop, home.path());
    assert_eq!(first.atlas().settings.seed, "oak");
    desktop.press("period");
    wait_for_date(&mut desktop, first.turn() + 1);

    // The town was first fitted to the room that the menu left.
    desktop.press("f");
    let young = map(&desktop.wait_to_see("the town", |window| !is_tile_art(&map(window))));
    desktop.press("m");
    desktop.wait_to_see("the whole world", |window| {
        is_a_world(&map(window)) && change(&young, &map(window)) > 0.5
    });
    desktop.press("f");
    desktop.wait_to_see("the town again", |window| change(&young, &map(window)) < 0.05);

    desktop.press("5");
    desktop.wait_until("years to pass", |desktop| year(desktop) > Some(8));
    desktop.press("space");
    assert!(buildings(&quicksave(&mut desktop, home.path())) > buildings(&first));
    desktop.wait_to_see("the town, grown", |window| change(&young, &map(window)) > 0.05);

    desktop.wheel_up(MAP, 8);
    let windowed = tile_art_on_a_dry_day(&mut desktop).dimensions();
    assert_ne!(windowed, SCREEN);
    desktop.press("F11");
    desktop.wait_to_see("fullscreen", |window| window.dimensions() == SCREEN);
    assert_eq!(tile_art_on_a_dry_day(&mut desktop).dimensions(), SCREEN);
    desktop.press("alt+Return");
    desktop.wait_to_see("the window again", |window| window.dimensions() == windowed);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_character_walks_the_same_world_as_the_command_line_and_is_saved_on_closing() {
    let home = tempdir().unwrap();
    let mut desktop = Desktop::open(home.path(), &format!("--seed oak --play {SMALL_WORLD}"));
    wait_for_date(&mut desktop, 720);
    let scene = desktop.wait_to_see("the opening scene", |window| !is_blank(window));
    desktop.press("Escape");
    desktop.wait_to_see("a street", |window| is_tile_art(&map(window)) && change(&scene, window) > 0.05);
    let start = quicksave(&mut desktop, home.path());

    let headless = home.path().join("headless.burgage");
    let mut simulate = burgage(home.path());
    simulate.args(["simulate", "--seed", "oak", "--save"]).arg(&headless).args(SMALL_WORLD.split(' '));
    assert!(simulate.output().unwrap().status.success());
    assert_eq!(start.populations(), read_save(&headless).populations());
    assert!(start.towns() == read_save(&headless).towns());

    let place = |game: &Snapshot| game.character().expect("Play makes a character").tile;
    desktop.press("b");
    desktop.click("Filter stalls");
    desktop.press("d d Escape b");
    assert_eq!(place(&quicksave(&mut desktop, home.path())), place(&start), "typing in a panel is no walk");

    desktop.press("d");
    assert!(desktop.close());
    let (autosave, header) = saves(home.path()).remove(0);
    assert_eq!(header.name, "Autosave of oak");
    assert_eq!(place(&read_save(&autosave)), place(&start).offset(1, 0));
}

#[test]
fn with_no_display_the_game_says_what_works_without_one() {
    let home = tempdir().unwrap();
    let output = burgage(home.path()).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(message.contains("no display") && message.contains("simulate"), "{message}");
    assert!(!message.contains("panicked"), "{message}");
}
