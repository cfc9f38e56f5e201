//! Runs the binary, and keeps a grown world for the tests to share.

use std::process::Output;

use tempfile::TempDir;

use super::*;

/// The flags for a world that is quick to make.
pub(crate) const SMALL: &str = "--seed oak --size 80x64 --cities 4";
pub(crate) const CIDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/mods/cider");
pub(crate) const GROWN_TURNS: u64 = 1900;

/// A save of the small world, some years on.
pub(crate) static GROWN: LazyLock<PathBuf> = LazyLock::new(|| {
    let save = Path::new(env!("CARGO_TARGET_TMPDIR")).join("grown.burgage");
    _ = fs::remove_file(&save);
    small(&format!("simulate --turns {GROWN_TURNS}")).file("--save", &save).text();
    save
});

pub(crate) struct Run(pub(crate) Command);

/// The words are split at spaces. The display is unset, because every subcommand must work without one.
pub(crate) fn burgage(words: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_burgage"));
    command.args(words.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env("BURGAGE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("home"));
    Run(command)
}

/// Runs on the small world, as it is founded.
pub(crate) fn small(words: &str) -> Run {
    burgage(&format!("{words} {SMALL}"))
}

/// Runs on the grown world.
pub(crate) fn grown(words: &str) -> Run {
    burgage(words).file("--load", &GROWN)
}

impl Run {
    pub(crate) fn word(mut self, word: &str) -> Self {
        self.0.arg(word);
        self
    }

    pub(crate) fn file(mut self, flag: &str, path: &Path) -> Self {
        self.0.arg(flag).arg(path);
        self
    }

    /// Adds the example mod.
    pub(crate) fn cider(self) -> Self {
        self.file("--mods", Path::new(CIDER))
    }

    #[track_caller]
    pub(crate) fn exits(mut self, code: i32) -> Output {
        let output = self.0.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(code), "{:?}: {message}", self.0);
        output
    }

    #[track_caller]
    pub(crate) fn bytes(self) -> Vec<u8> {
        self.exits(0).stdout
    }

    #[track_caller]
    pub(crate) fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.word("--format=json").text()).unwrap()
    }

    /// Checks that it fails with this code, no result and one message that holds these words.
    #[track_caller]
    pub(crate) fn refuses(self, code: i32, words: &str) {
        let output = self.exits(code);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(words), "{words:?} in {message:?}");
        assert_eq!(message.matches("error:").count(), 1, "{message:?}");
        assert!(output.stdout.is_empty());
    }
}

pub(crate) fn folder() -> TempDir {
    tempfile::Builder::new().prefix("mes cartes é ").tempdir().unwrap()
}

pub(crate) fn turn_of(save: &Path) -> i64 {
    number(&burgage("simulate").file("--load", save).json()["turn"])
}

pub(crate) fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
pub(crate) fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

#[track_caller]
pub(crate) fn point(value: &Value) -> (i64, i64) {
    (number(&value[0]), number(&value[1]))
}

/// A letter from a list of rows, or a space outside them.
pub(crate) fn letter(rows: &Value, (x, y): (i64, i64)) -> char {
    let row = rows[y as usize].as_str().unwrap_or_default();
    row.as_bytes().get(x as usize).map_or(' ', |&letter| letter.into())
}

/// The `walk` letter of a world tile in a region or town.
pub(crate) fn walk(region: &Value, (x, y): (i64, i64)) -> char {
    let (left, top) = point(&region["origin"]);
    letter(&region["floors"][0]["walk"], (x - left, y - top))
}

/// The arguments of `region` for the same rectangle.
pub(crate) fn rectangle(town: &Value) -> String {
    format!("{} {} {} {}", town["origin"][0], town["origin"][1], town["width"], town["height"])
}
