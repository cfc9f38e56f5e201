//! Small screens, poor drivers and other people's scripts.

use std::fs;

use burgage_save::Game;
use image::imageops;

use crate::*;

/// The window's left, top, right and bottom on the screen.
fn edges(desktop: &Desktop) -> [u32; 4] {
    let (width, height) = desktop.picture().dimensions();
    let pointer = desktop.xdotool("mousemove --window WINDOW 0 0 getmouselocation");
    let numbers: Vec<u32> = pointer.split([' ', ':']).filter_map(|word| word.parse().ok()).collect();
    [numbers[0], numbers[1], numbers[0] + width, numbers[1] + height]
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_fits_a_small_screen_and_no_size_is_offered_or_stored_that_does_not() {
    for screen @ (width, height) in [(1024, 600), (1280, 720)] {
        let home = tempdir().unwrap();
        let settings = Folders::under(home.path()).settings;
        let mut desktop = Desktop::on_screen(screen, burgage(home.path()).args(SMALL_WORLD.split(' ')));
        desktop.wait_until("the window to fill the screen", |desktop| edges(desktop)[2..] == [width, height]);
        // The buttons move when the game has drawn a frame at that size.
        desktop.wait_until("the title at that size", |desktop| {
            desktop.labels().iter().any(|label| label.text == "New game" && label.corner.1 < height / 2)
        });
        desktop.click("New game");
        let watch = desktop.find("Watch");
        assert!(edges(&desktop)[1] + watch.corner.1 + watch.size.1 < height);
        desktop.click("Back");
        desktop.wait_to_read("Quit");
        desktop.click("Settings");
        desktop.click("Maximised");
        desktop.find("800 × 500");
        assert!(!desktop.shows("1280 × 720") && !settings.exists());
        desktop.click("800 × 500");
        desktop.wait_to_see("the chosen size", |window| window.dimensions() == (800, 500));
        assert!(fs::read_to_string(&settings).unwrap().contains("(800, 500)"));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn streets_are_drawn_within_the_least_limits_and_asking_for_opengl_does_no_harm() {
    let home = tempdir().unwrap();
    let mut game = burgage(home.path());
    game.args(format!("--seed oak --play {SMALL_WORLD}").split(' '));
    // This holds the device to what every one has, such as 256 layers in an array texture.
    game.env("WGPU_SETTINGS_PRIO", "compatibility").env("WGPU_BACKEND", "gl");
    let mut desktop = Desktop::on_screen(SCREEN, &mut game);
    desktop.click("Skip");
    desktop.wait_to_see("a street", |window| is_tile_art(&map(window)));
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_driver_the_game_says_what_to_install() {
    let home = tempdir().unwrap();
    let (mut game, log) = (burgage(home.path()), home.path().join("log"));
    game.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
    let ending = Desktop::start("us", SCREEN, game.stderr(fs::File::create(&log).unwrap())).wait_for_end();
    let message = fs::read_to_string(log).unwrap();
    assert_eq!(ending.code(), Some(1));
    assert!(message.contains("no graphics driver") && !message.contains("panicked"), "{message}");
}

#[test]
#[ignore = "needs Xvfb"]
fn names_in_other_scripts_are_drawn_as_letters() {
    let (home, content) = (tempdir().unwrap(), Content::built_in());
    let snapshot =
        read_save(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/save/tests/fixtures/v2.burgage")));
    let (names, game) = (["日本の森", "غابة", "ếừộữ"], Game::start());
    for name in names {
        let (path, _) = Folders::under(home.path()).named_path(name, game.id, &content);
        burgage_save::write(
            &path,
            &Header::new(name, game, &snapshot, &content, Vec::new()),
            &snapshot,
            &content,
        )
        .unwrap();
    }
    let mut desktop = Desktop::open(home.path(), SMALL_WORLD);
    desktop.click("Load");
    for name in names {
        // Four boxes would each have ink in the same rows.
        desktop.wait_until(&format!("the letters of {name}"), |desktop| {
            let Some(label) = desktop.labels().into_iter().find(|label| label.text == name) else {
                return false;
            };
            let (window, (x, y), (width, height)) = (desktop.picture(), label.corner, label.size);
            let rows = |quarter| {
                let letter =
                    imageops::crop_imm(&window, x + quarter * width / 4, y, width / 4, height).to_image();
                letter.rows().map(|mut row| row.any(|pixel| pixel[0] > 150)).collect::<Vec<_>>()
            };
            (1..4).any(|quarter| rows(quarter) != rows(0))
        });
    }
}
