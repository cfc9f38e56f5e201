//! The game in a real window on a private display, with a mouse and keyboard to drive it.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use image::RgbImage;
use tempfile::TempDir;

pub(crate) const SCREEN: (u32, u32) = (1400, 900);
/// Only a hung game takes this long, even with software rendering on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// The game writes down its labels in the file that this names, unless a command has removed it.
pub(crate) const SCREEN_TEXT: &str = "BURGAGE_SCREEN_TEXT";
const LAST_SIGHT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/window.png");

/// A process that ends when it is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program())))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    game: Running,
    display: String,
    window: String,
    /// The window manager, and the X server.
    servers: [Running; 2],
    scratch: TempDir,
}

/// Some text in the window, and the pixels that it covers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub(crate) text: String,
    pub(crate) corner: (u32, u32),
    pub(crate) size: (u32, u32),
}

impl Label {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.splitn(5, ' ');
        let mut pair = || Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?));
        let (corner, size) = (pair()?, pair()?);
        Some(Self { text: words.next()?.to_owned(), corner, size })
    }

    pub(crate) fn middle(&self) -> (u32, u32) {
        (self.corner.0 + self.size.0 / 2, self.corner.1 + self.size.1 / 2)
    }
}

/// The game, with its saves and settings in `home`.
pub(crate) fn burgage(home: &Path) -> Command {
    // The tests themselves may be running under `nohup`.
    let mut command = Command::new("env");
    command.args(["--default-signal", env!("CARGO_BIN_EXE_burgage")]);
    command.env("BURGAGE_HOME", home).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("XDG_RUNTIME_DIR", home).current_dir(home);
    command
}

impl Desktop {
    pub(crate) fn open(home: &Path, flags: &str) -> Self {
        Self::on_screen(SCREEN, burgage(home).args(flags.split_whitespace()))
    }

    pub(crate) fn on_screen(screen: (u32, u32), game: &mut Command) -> Self {
        Self::with_keyboard("us", screen, game)
    }

    pub(crate) fn with_keyboard(layout: &str, screen: (u32, u32), game: &mut Command) -> Self {
        let mut desktop = Self::start(layout, screen, game);
        desktop.window = desktop.wait_for("the window", |desktop| {
            Some(desktop.xdotool("getactivewindow")).filter(|window| !window.is_empty())
        });
        desktop
    }

    /// Does not wait for a window.
    pub(crate) fn start(layout: &str, (width, height): (u32, u32), game: &mut Command) -> Self {
        let screen = format!("{width}x{height}x24");
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &screen]);
        let mut server = Running::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let display = format!(":{}", first_line(&mut server));

        // Fullscreen and keyboard focus need a window manager.
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "echo ready"]).env("DISPLAY", &display);
        let mut manager = Running::start(openbox.stdout(Stdio::piped()).stderr(Stdio::null()));
        first_line(&mut manager);

        assert!(Command::new("setxkbmap").arg(layout).env("DISPLAY", &display).status().unwrap().success());
        let scratch = TempDir::new().unwrap();
        if game.get_envs().all(|(name, _)| name != SCREEN_TEXT) {
            game.env(SCREEN_TEXT, scratch.path().join("text"));
        }
        let game = Running::start(game.env("DISPLAY", &display));
        Self { game, display, window: String::new(), servers: [manager, server], scratch }
    }

    /// From the back to the front.
    pub(crate) fn labels(&self) -> Vec<Label> {
        let text = fs::read_to_string(self.scratch.path().join("text")).unwrap_or_default();
        text.lines().filter_map(Label::parse).collect()
    }

    pub(crate) fn shows(&self, words: &str) -> bool {
        self.labels().iter().any(|label| label.text.contains(words))
    }

    pub(crate) fn wait_to_read(&mut self, words: &str) {
        self.wait_until(&format!("the words {words:?}"), |desktop| desktop.shows(words));
    }

    /// The frontmost label that is this text or, failing that, begins with it, once it has come to rest.
    pub(crate) fn find(&mut self, text: &str) -> Label {
        let mut last = None;
        self.wait_for(&format!("the label {text:?}"), |desktop| {
            let labels = desktop.labels().into_iter().filter(|label| label.text.starts_with(text));
            let found = labels.max_by_key(|label| label.text == text)?;
            last.replace(found.clone()).filter(|last| *last == found)
        })
    }

    pub(crate) fn click(&mut self, label: &str) {
        let middle = self.find(label).middle();
        self.point_at(middle);
        self.xdotool("mousedown 1 sleep 0.2 mouseup 1 sleep 0.4");
    }

    /// The text that stands next to the right of a label.
    pub(crate) fn beside(&mut self, label: &str) -> String {
        let (x, y) = self.find(label).middle();
        let row = self.labels().into_iter().skip_while(|other| other.text != label);
        row.into_iter().find(|other| other.corner.0 > x && other.middle().1.abs_diff(y) < 6).unwrap().text
    }

    pub(crate) fn type_in(&self, text: &str) {
        self.run("xdotool", ["type", "--delay", "60", text]);
    }

    /// Looks again and again until `look` finds something. The game must stay alive meanwhile.
    pub(crate) fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(&Self) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = look(self) {
                return found;
            }
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game ended before {what}");
            if started.elapsed() > PATIENCE {
                self.picture().save(LAST_SIGHT).unwrap();
                panic!("gave up waiting for {what}; {LAST_SIGHT} shows the window");
            }
            thread::sleep(Duration::from_millis(250));
        }
    }

    pub(crate) fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&Self) -> bool) {
        self.wait_for(what, |desktop| holds(desktop).then_some(()));
    }

    /// The window, once it has stopped changing and `holds` for it.
    pub(crate) fn wait_to_see(&mut self, what: &str, holds: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let mut last = None;
        self.wait_for(what, |desktop| {
            let picture = desktop.picture();
            last.replace(picture.clone()).filter(|last| *last == picture && holds(last))
        })
    }

    pub(crate) fn wheel_up(&self, at: (u32, u32), notches: u32) {
        self.point_at(at);
        self.xdotool(&format!("click --repeat {notches} --delay 150 4"));
    }

    /// Presses each of some keys in turn, by xdotool's names for them.
    pub(crate) fn press(&self, keys: &str) {
        for key in keys.split_whitespace() {
            self.xdotool(&format!("keydown {key} sleep 0.05 keyup {key} sleep 0.4"));
        }
    }

    pub(crate) fn title(&self) -> String {
        self.xdotool("getwindowname WINDOW")
    }

    pub(crate) fn picture(&self) -> RgbImage {
        let png = self.run("import", ["-silent", "-window", &self.window, "png:-"]);
        image::load_from_memory(&png).expect("the window has a picture").into_rgb8()
    }

    /// Closes the window as its close button would, and returns whether the game ended well.
    pub(crate) fn close(mut self) -> bool {
        self.press("alt+F4");
        self.wait_for_end().success()
    }

    pub(crate) fn signal(&mut self, name: &str) -> ExitStatus {
        self.run("sh", ["-c", &format!("kill -{name} {}", self.process_id())]);
        self.wait_for_end()
    }

    /// Takes the display from under the game, as a logoff may.
    pub(crate) fn log_off(&mut self) -> ExitStatus {
        self.run("sh", ["-c", &format!("kill {}", self.servers[1].0.id())]);
        self.wait_for_end()
    }

    pub(crate) fn wait_for_end(&mut self) -> ExitStatus {
        let started = Instant::now();
        while self.ending().is_none() {
            assert!(started.elapsed() < PATIENCE, "gave up waiting for the game to end");
            thread::sleep(Duration::from_millis(100));
        }
        self.game.0.wait().unwrap()
    }

    fn point_at(&self, (x, y): (u32, u32)) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} sleep 0.5"));
    }

    pub(crate) fn process_id(&self) -> u32 {
        self.game.0.id()
    }

    pub(crate) fn ending(&mut self) -> Option<ExitStatus> {
        self.game.0.try_wait().unwrap()
    }

    /// `WINDOW` stands for the game's.
    pub(crate) fn xdotool(&self, arguments: &str) -> String {
        let arguments = &arguments.replace("WINDOW", &self.window);
        String::from_utf8_lossy(&self.run("xdotool", arguments.split(' '))).trim().to_owned()
    }

    fn run<'a>(&self, tool: &str, arguments: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
        let output = Command::new(tool).args(arguments).env("DISPLAY", &self.display).output();
        output.unwrap_or_else(|error| panic!("{tool}: {error}")).stdout
    }
}

fn first_line(process: &mut Running) -> String {
    let output = process.0.stdout.as_mut().expect("its output is piped");
    BufReader::new(output).lines().next().expect("it says when it is ready").unwrap()
}
