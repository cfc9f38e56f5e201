//! The flights, and what is read from the running game.

use std::{fs, path::Path, thread, time::Duration};

use burgage_sim::DAYS_PER_YEAR;
use tempfile::{TempDir, tempdir};

use crate::{
    desktop::{Desktop, SCREEN_TEXT, burgage},
    row::{Target::*, head, row},
};

const SCREEN: (u32, u32) = (1920, 1080);
/// A game starts over its largest city, which has over 1,500 buildings at the first of these ages.
const YEARS: [u32; 2] = [100, 200];
const IDLE: Duration = Duration::from_secs(8);
const TICKS_A_SECOND: f64 = 100.0;
const LAPS: usize = 4;
/// The megabytes that Mesa's software driver takes: its code, and what would otherwise be video memory.
const DRIVER: f64 = 290.0;

struct Game {
    desktop: Desktop,
    home: TempDir,
}

pub(crate) fn measure() {
    head();
    let menu = Game::open(&[], true);
    thread::sleep(2 * IDLE);
    row("in the menu, untouched", menu.load(), "% of a core", AtMost(10.0));
    row("memory in the menu", menu.megabytes(), "MB", Open);
    drop(menu);

    let folder = tempdir().unwrap();
    let [young, old] = YEARS.map(|years| folder.path().join(format!("{years}.burgage")));
    grow(&["--seed", "bench"], YEARS[0], &young);
    grow(&["--load", young.to_str().unwrap()], YEARS[1] - YEARS[0], &old);

    let game = Game::started(&young, true);
    game.frame_times("sharing the cores with software rendering");
    game.desktop.press("space");
    thread::sleep(IDLE);
    row("paused and untouched", game.load(), "% of a core", AtMost(10.0));
    drop(game);

    Game::started(&young, false).frame_times("with no pixels drawn");

    let game = Game::started(&old, false);
    game.frame_times("the same at year 200");
    let [.., longest] = game.metered(|| game.desktop.xdotool("sleep 0.5 key F5 sleep 4"));
    row("the longest frame while that is saved", longest, "ms", AtMost(16.0));
    game.desktop.press("space");
    let memory: Vec<_> = (0..LAPS).map(|_| game.cross_the_map()).collect();
    for laps in [1, LAPS / 2, LAPS] {
        row(
            &format!("memory at year 200, after {laps} of {LAPS} flights round the map"),
            memory[laps - 1],
            "MB",
            AtMost(DRIVER + 600.0),
        );
    }
}

fn grow(from: &[&str], years: u32, save: &Path) {
    let mut command = burgage(save.parent().unwrap());
    command
        .arg("world")
        .args(from)
        .args(["--turns", &(years * DAYS_PER_YEAR).to_string(), "--save"])
        .arg(save);
    assert!(command.output().unwrap().status.success());
}

impl Game {
    /// Mesa can be told to skip the pixels, which is the nearest to a graphics card that a machine without one gets.
    fn open(flags: &[&str], draws_pixels: bool) -> Self {
        let home = tempdir().unwrap();
        let mut command = burgage(home.path());
        command
            .env_remove(SCREEN_TEXT)
            .arg("--fullscreen")
            .args(flags)
            .env("LP_NO_RAST", (!draws_pixels).to_string());
        command.stderr(fs::File::create(home.path().join("stderr")).unwrap());
        Self { desktop: Desktop::on_screen(SCREEN, &mut command), home }
    }

    fn started(save: &Path, draws_pixels: bool) -> Self {
        let mut game = Self::open(&["--load", save.to_str().unwrap(), "--watch"], draws_pixels);
        game.desktop.wait_until("the game", |desktop| desktop.title().contains(':'));
        game.desktop.xdotool("mousemove 800 540 sleep 3 key space sleep 1");
        game
    }

    /// The game runs at its default speed, while the camera goes from the whole town to a street and back.
    fn frame_times(&self, condition: &str) {
        let [frames, median, slow, _] = self.metered(|| {
            for wheel in [4, 4, 4, 4, 4, 5, 5, 5, 5, 5] {
                self.desktop.xdotool(&format!("click {wheel}"));
                ["Right", "Down", "Left", "Up"].into_iter().for_each(|key| self.hold(key, 0.7));
            }
        });
        row(&format!("own work in {frames} frames, {condition}: median"), median, "ms", AtMost(3.0));
        row("99th percentile", slow, "ms", AtMost(8.0));
    }

    /// The frames that something takes, with their median, 99th percentile and longest in milliseconds.
    fn metered<R>(&self, work: impl FnOnce() -> R) -> [f64; 4] {
        self.desktop.press("F3");
        work();
        self.desktop.press("F3");
        thread::sleep(Duration::from_secs(2));
        let summary = fs::read_to_string(self.home.path().join("stderr")).unwrap();
        let words = summary.lines().rfind(|line| line.contains("frames:")).expect("F3 sums up").split(' ');
        Vec::from_iter(words.filter_map(|word| word.parse().ok())).try_into().expect("it has four figures")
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
