//! The flights, and what is read from the running game.

use std::{fs, thread, time::Duration};

use tempfile::{TempDir, tempdir};

use crate::{
    desktop::{Desktop, SCREEN_TEXT, burgage},
    row::{Target::*, head, row},
};

const SCREEN: (u32, u32) = (1920, 1080);
/// A game starts over its largest city, which by then has more than 400 buildings.
const OLD_WORLD: &str = "--seed bench --turns 18000 --watch";
const NEW_WORLD: &str = "--seed bench --watch";
const IDLE: Duration = Duration::from_secs(8);
const TICKS_A_SECOND: f64 = 100.0;
const LAPS: usize = 8;

struct Game {
    desktop: Desktop,
    home: TempDir,
}

pub(crate) fn measure() {
    head();
    let menu = Game::open("", true);
    thread::sleep(2 * IDLE);
    row("in the menu, untouched", menu.load(), "% of a core", AtMost(10.0));
    row("memory in the menu", menu.megabytes(), "MB", Open);
    drop(menu);

    let game = Game::started(OLD_WORLD, true);
    game.frame_times("sharing the cores with software rendering");
    game.desktop.press("space");
    thread::sleep(IDLE);
    row("paused and untouched", game.load(), "% of a core", AtMost(10.0));
    drop(game);

    let game = Game::started(OLD_WORLD, false);
    game.frame_times("with no pixels drawn");
    row("memory after that, in the default world at 50 years", game.megabytes(), "MB", AtMost(600.0));
    drop(game);

    let game = Game::started(NEW_WORLD, false);
    game.desktop.press("space");
    let memory: Vec<_> = (0..LAPS).map(|_| game.cross_the_map()).collect();
    row("memory in a new default world, after a flight round the map", memory[0], "MB", AtMost(600.0));
    for laps in [LAPS / 2, LAPS] {
        row(&format!("after {laps} of them"), memory[laps - 1], "MB", AtMost(600.0));
    }
}

impl Game {
    /// Mesa can be told to skip the pixels, which is the nearest to a graphics card that a machine without one gets.
    fn open(flags: &str, draws_pixels: bool) -> Self {
        let home = tempdir().unwrap();
        let mut command = burgage(home.path());
        command
            .env_remove(SCREEN_TEXT)
            .arg("--fullscreen")
            .args(flags.split_whitespace())
            .env("LP_NO_RAST", (!draws_pixels).to_string());
        command.stderr(fs::File::create(home.path().join("stderr")).unwrap());
        Self { desktop: Desktop::on_screen(SCREEN, &mut command), home }
    }

    fn started(flags: &str, draws_pixels: bool) -> Self {
        let mut game = Self::open(flags, draws_pixels);
        game.desktop.wait_until("the game", |desktop| desktop.title().contains(':'));
        game.desktop.xdotool("mousemove 800 540 sleep 3");
        game
    }

    /// The game runs at its default speed, while the camera goes from the whole town to a street and back.
    fn frame_times(&self, condition: &str) {
        self.desktop.press("F3");
        for wheel in [4, 4, 4, 4, 4, 5, 5, 5, 5, 5] {
            self.desktop.xdotool(&format!("click {wheel}"));
            ["Right", "Down", "Left", "Up"].into_iter().for_each(|key| self.hold(key, 0.7));
        }
        self.desktop.press("F3");
        thread::sleep(Duration::from_secs(2));
        let summary = fs::read_to_string(self.home.path().join("stderr")).unwrap();
        let words = summary.lines().rfind(|line| line.contains("frames:")).expect("F3 sums up").split(' ');
        let figures: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
        row(
            &format!("own work in {} frames, {condition}: median", figures[0]),
            figures[1],
            "ms",
            AtMost(4.0),
        );
        row("99th percentile", figures[2], "ms", AtMost(12.0));
    }

    /// Goes far at the Country level and looks at a street after each leg. Gives the megabytes then in use.
    fn cross_the_map(&self) -> f64 {
        self.desktop.press("f");
        for key in ["Right", "Down", "Left", "Up"] {
            self.hold(key, 7.0);
            self.desktop.xdotool("click --repeat 4 --delay 100 4");
            self.hold(key, 2.0);
            self.desktop.xdotool("click --repeat 4 --delay 100 5");
        }
        self.megabytes()
    }

    fn megabytes(&self) -> f64 {
        let status = self.read("status");
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).expect("it is listed");
        resident.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
    }

    fn hold(&self, key: &str, seconds: f32) {
        self.desktop.xdotool(&format!("keydown {key} sleep {seconds} keyup {key}"));
    }

    /// In hundredths of a core.
    fn load(&self) -> f64 {
        let ticks =
            || -> f64 { self.read("stat").split(' ').skip(13).take(2).flat_map(str::parse::<f64>).sum() };
        let before = ticks();
        thread::sleep(IDLE);
        100.0 * (ticks() - before) / TICKS_A_SECOND / IDLE.as_secs_f64()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.desktop.process_id())).unwrap()
    }
}
