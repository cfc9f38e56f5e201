//! The one place that decides whether a file may be replaced.

use std::{fs, io, path::Path};

use burgage_content::Content;

use crate::{
    Cause, Header, container, disk,
    header::read_header,
    identity::{GameId, Run},
};

/// What a writer may destroy. Any writer may take a free name or an empty file, and none a write-protected one.
#[derive(Clone, Copy)]
pub(crate) enum MayReplace<'a> {
    /// For exports and settings.
    AllButSaves,
    /// For autosaves, quicksaves and named saves: those of one game that open under this content.
    SavesOf(GameId, &'a Content),
    /// For `--save`: the save that this run loaded or wrote, or one that it would make again.
    SavesWithin { run: &'a Run, own: Option<&'a Header> },
    /// For `--overwrite`.
    AnySoundSave,
}

impl MayReplace<'_> {
    pub(crate) fn check(self, path: &Path) -> Result<(), Cause> {
        let metadata = match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => metadata,
            Ok(_) => return Err(Cause::Unwritable(disk::not_a_file())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(Cause::Unwritable(error)),
        };
        // A rename ignores the file's permissions, and an administrator can open any file, so check both.
        if metadata.permissions().readonly() {
            return Err(Cause::WriteProtected);
        }
        fs::OpenOptions::new().write(true).open(path).map_err(Cause::Unwritable)?;
        // Scripts make an empty file to reserve a name.
        if metadata.len() == 0 {
            return Ok(());
        }
        let held = || read_header(path).map_err(|error| Cause::Unsound(error.cause.into()));
        match self {
            Self::AllButSaves if container::may_be_a_save(path).map_err(Cause::Unreadable)? => {
                Err(Cause::IsASave)
            }
            Self::AllButSaves => Ok(()),
            Self::SavesOf(game, content) => match held()? {
                held if held.game_id() != game => Err(Cause::OtherGame),
                held => held.require_mods(content),
            },
            Self::SavesWithin { run, own } => match held()? {
                held if Some(&held) == own => Ok(()),
                held => loss(&held, run).map_or(Ok(()), |loss| Err(Cause::NeedsOverwrite(loss))),
            },
            Self::AnySoundSave => held().map(drop),
        }
    }
}

/// What a save holds that a run would not make again.
fn loss(held: &Header, run: &Run) -> Option<&'static str> {
    if held.code.is_empty() {
        Some("a game from an earlier version, which may have been played")
    } else if run.code.is_empty() {
        Some("another game")
    } else if held.code != run.code {
        Some("another world")
    } else if held.is_played() {
        Some("a game that has been played")
    } else if held.mods != run.mods {
        Some("this world under other mods")
    } else {
        (held.turn > run.turn).then_some("this world at a later turn")
    }
}
