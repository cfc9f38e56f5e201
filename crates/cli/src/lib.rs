//! The command line: the flags that open the game, the subcommands that need no display, and the exports.

mod flags;

use std::{path::PathBuf, process::ExitCode};

use burgage_atlas::WorldSettings;
use clap::Parser;

use crate::flags::{GameFlags, WorldFlags};

/// What is left for `main` to do.
#[derive(Debug)]
pub enum Outcome {
    /// A subcommand ran, or the arguments were refused.
    Finished(ExitCode),
    Launch(Launch),
}

/// How the game should open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Launch {
    /// Checked against the content, mods included.
    pub settings: WorldSettings,
    /// Days to simulate first, in place of the settings' years of history.
    pub turns: Option<u32>,
    pub load: Option<PathBuf>,
    pub save: Option<PathBuf>,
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

#[derive(Parser)]
#[command(name = "burgage", version)]
struct Arguments {
    #[command(flatten)]
    world: WorldFlags,
    #[command(flatten)]
    game: GameFlags,
}

/// Reads the program's arguments, and runs the subcommand if there is one.
pub fn run() -> Outcome {
    let Arguments { world, game } = Arguments::parse();
    Outcome::Launch(game.launch(world.settings(), world))
}
