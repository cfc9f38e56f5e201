//! The flags that only the game takes, and how they ask it to open.

use std::path::PathBuf;

use crate::{checks::refuse_any, choice::WorldChoice, error::Error, flags::WorldFlags, prelude::*};

#[derive(Clone, Debug)]
pub struct Launch {
    pub world: WorldChoice,
    /// Days to simulate first, in place of the settings' years of history.
    pub turns: Option<u32>,
    pub load: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub overwrite: bool,
    pub mods: Vec<PathBuf>,
    /// `None` leaves it to the player's settings.
    pub fullscreen: Option<bool>,
    /// `None` opens the menu.
    pub start: Option<Start>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Watch,
    Play,
}

#[derive(Args)]
#[command(next_help_heading = "Opening the game")]
pub(crate) struct GameFlags {
    /// Fill the screen
    #[arg(long, conflicts_with = "windowed")]
    fullscreen: bool,
    /// Open in a window
    #[arg(long)]
    windowed: bool,
    /// Skip the menu, and watch the world from above
    #[arg(long, conflicts_with = "play")]
    watch: bool,
    /// Skip the menu, and walk the world as a character
    #[arg(long)]
    play: bool,
}

impl GameFlags {
    pub(crate) fn launch(&self, world: WorldFlags) -> Launch {
        let WorldFlags { choice, turns, load, save, overwrite, mods } = world;
        let fullscreen = (self.fullscreen || self.windowed).then_some(self.fullscreen);
        let start = self.watch.then_some(Start::Watch).or(self.play.then_some(Start::Play));
        Launch { world: choice, turns, load, save, overwrite, mods: mods.folders, fullscreen, start }
    }

    /// Fails if any is given, as a subcommand opens no window.
    pub(crate) fn refuse(&self) -> Result<(), Error> {
        let Self { fullscreen, windowed, watch, play } = *self;
        let flags =
            [("--fullscreen", fullscreen), ("--windowed", windowed), ("--watch", watch), ("--play", play)];
        refuse_any(flags, "opens the game, so it cannot go with a subcommand")
    }
}
