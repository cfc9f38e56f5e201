//! Stores the player's settings as RON, and never overwrites a file that it cannot read.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{Cause, Replacement, SaveError, disk, permission::MayReplace};

const MAX_SETTINGS_BYTES: u64 = 1_000_000;

/// The stored settings, or the defaults. A damaged file is set aside, with a notice for the player.
pub fn load_settings<T: DeserializeOwned + Default>(path: &Path) -> (T, Option<String>) {
    let cause = match read(path) {
        Ok(settings) => return (settings.unwrap_or_default(), None),
        Err(cause) => cause,
    };
    let outcome = match set_aside(path) {
        Ok(kept) => format!("It is kept as {}", kept.display()),
        Err(error) => format!("It could not be set aside ({error})"),
    };
    (T::default(), Some(format!("{}. {outcome}, and the default settings are in use.", cause.at(path))))
}

pub fn store_settings<T: Serialize + DeserializeOwned>(path: &Path, settings: &T) -> Result<(), SaveError> {
    let store = || {
        let text = ron::ser::to_string_pretty(settings, Default::default());
        let text = text.map_err(|error| Cause::Unwritable(io::Error::other(error)))?;
        // The file may have been edited since it was loaded.
        if read::<T>(path).is_err() {
            set_aside(path).map_err(Cause::Unwritable)?;
        }
        Replacement::write_whole(path, MayReplace::AllButSaves, &[text.as_bytes(), b"\n"])
    };
    store().map_err(|cause| cause.at(path))
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Cause> {
    if !path.exists() {
        return Ok(None);
    }
    let (mut file, length) = disk::open(path).map_err(Cause::Unreadable)?;
    if length > MAX_SETTINGS_BYTES {
        return Err(Cause::TooLarge { part: "settings", limit: MAX_SETTINGS_BYTES });
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(Cause::Unreadable)?;
    parse(&encoding_rs::UTF_8.decode(&bytes).0).map(Some).map_err(Cause::Damaged)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if text.trim().is_empty() {
        return Err("it is empty".to_owned());
    }
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(format!("line {} is not Unicode text", index + 1));
    }
    ron::from_str(text).map_err(|error| format!("line {}: {}", error.span.end.line, error.code))
}

/// Renames a file to a name that nothing has, so that one set aside earlier is kept too.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.ron")));
    let kept = names.find(|name| !name.exists()).expect("there are endless names");
    fs::rename(path, &kept)?;
    Ok(kept)
}
