//! The flags that every subcommand takes.

use std::path::PathBuf;

use crate::{checks::within, choice::WorldChoice, error::Error, prelude::*};

/// A thousand years.
pub(crate) const MOST_TURNS: u32 = 360_000;

#[derive(Args)]
#[command(next_help_heading = "Choosing a world")]
pub(crate) struct WorldFlags {
    #[command(flatten)]
    pub(crate) choice: WorldChoice,
    /// Days to simulate first, up to 360000 [default: 0, and 10 years in the game]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=MOST_TURNS))]
    pub(crate) turns: Option<u32>,
    /// Start from a save instead
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) load: Option<PathBuf>,
    /// Save at the end
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Let --save replace a save of another game
    #[arg(long, global = true)]
    pub(crate) overwrite: bool,
    #[command(flatten)]
    pub(crate) mods: ModFlags,
}

#[derive(Args)]
pub(crate) struct ModFlags {
    /// Layer a mod, as a folder or a zip, over the built-in content; may repeat
    #[arg(long = "mods", value_name = "DIR", help_heading = "Choosing a world")]
    pub(crate) folders: Vec<PathBuf>,
}

impl WorldFlags {
    /// Refuses flags that would be ignored.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.overwrite && self.save.is_none() {
            return Err(Error::usage("--overwrite does nothing without --save"));
        }
        match self.load {
            Some(_) => self.choice.refuse("cannot be used with --load: a save has its own world"),
            None => self.choice.check(),
        }
    }
}
