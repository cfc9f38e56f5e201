//! Why a file could not be saved or opened, in words for the player.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::VERSION;

#[derive(Debug, thiserror::Error)]
#[error("{} {cause}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub cause: Cause,
}

/// Each message continues a sentence that begins with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("could not be read: {0}")]
    Unreadable(io::Error),
    #[error("could not be written: {0}")]
    Unwritable(io::Error),
    #[error("could not be deleted: {0}")]
    Undeletable(io::Error),
    #[error("is not a Burgage save")]
    Foreign,
    #[error("is not a Burgage world file")]
    NotAWorld,
    #[error("is a world file from a newer version of Burgage, or is cut short")]
    NewerWorld,
    #[error("is truncated: it ends after {found} bytes, before the save does")]
    Truncated { found: u64 },
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error(
        "was saved by a newer version of Burgage: its format is {0}, and this version reads up to {VERSION}"
    )]
    Newer(u32),
    #[error("is too large: {part} may be {} MB at most", limit / 1_000_000)]
    TooLarge { part: &'static str, limit: u64 },
    #[error("needs {}", name_mods(.0))]
    MissingMods(Vec<String>),
    /// The bytes are as they were written, but the content or the game has changed since.
    #[error("does not fit this version of the game and its mods: {0}")]
    Incompatible(String),
    #[error("is write-protected")]
    WriteProtected,
    #[error("is a save, which only a save may replace: choose another name")]
    IsASave,
    #[error("{0}, and only a sound save is ever replaced: choose another name")]
    Unsound(Box<Cause>),
    #[error("holds another game, so it is kept")]
    OtherGame,
    #[error("holds {0}: choose another name, or add --overwrite to replace it")]
    NeedsOverwrite(&'static str),
}

impl Cause {
    pub(crate) fn at(self, path: &Path) -> SaveError {
        SaveError { path: path.to_owned(), cause: self }
    }
}

fn name_mods(names: &[String]) -> String {
    let (noun, verb) = if names.len() == 1 { ("mod", "is") } else { ("mods", "are") };
    format!(
        "the {noun} \"{}\", which {verb} not switched on in the Mods menu or by --mods",
        names.join("\", \"")
    )
}
