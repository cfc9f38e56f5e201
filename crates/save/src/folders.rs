//! Where the player's files live, and what they are called.

use std::{
    env,
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

const SETTINGS_FILE: &str = "settings.ron";
/// Leaves room for an extension and a temporary name within every file system's 255.
const MAX_STEM_BYTES: usize = 120;

/// A folder is made when something is first written to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    pub saves: PathBuf,
    pub mods: PathBuf,
    pub exports: PathBuf,
    /// A file, not a folder.
    pub settings: PathBuf,
}

impl Folders {
    /// The platform's usual folders, or those under `BURGAGE_HOME` if it is set.
    pub fn of_user() -> Self {
        if let Some(home) = env::var_os("BURGAGE_HOME").filter(|home| !home.is_empty()) {
            return Self::under(Path::new(&home));
        }
        match ProjectDirs::from("", "", "Burgage") {
            Some(usual) => {
                Self { settings: usual.config_dir().join(SETTINGS_FILE), ..Self::under(usual.data_dir()) }
            }
            None => Self::under(Path::new("burgage-data")),
        }
    }

    pub fn under(home: &Path) -> Self {
        let [saves, mods, exports, settings] =
            ["saves", "mods", "exports", SETTINGS_FILE].map(|name| home.join(name));
        Self { saves, mods, exports, settings }
    }

    pub fn crash_log(&self) -> PathBuf {
        self.saves.with_file_name("crash.log")
    }
}

/// Turns any text into a file name, less its extension, that stays in its folder on every platform.
pub fn safe_file_stem(name: &str) -> String {
    // A leading dot would hide the file, a dash would read as a flag, and `=` as a formula.
    let name = name.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let name = &name[..name.floor_char_boundary(MAX_STEM_BYTES)];
    let options = sanitize_filename::Options { windows: true, truncate: false, replacement: "-" };
    let stem = sanitize_filename::sanitize_with_options(name.trim_end_matches([' ', '.']), options.clone());
    match stem.starts_with(char::is_alphanumeric) {
        true => stem,
        false if name.is_empty() => "Unnamed".to_owned(),
        // Windows reserves the whole name, such as "con".
        false => sanitize_filename::sanitize_with_options(format!("The {name}"), options),
    }
}
