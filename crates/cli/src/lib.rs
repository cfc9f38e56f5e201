//! The command line: the flags that open the game, the subcommands that need no display, and the exports.

mod arguments;
mod commands;
mod error;
pub mod export;
mod flags;
mod game;
mod output;
mod plain;
mod progress;
mod script;

use std::{path::PathBuf, process::ExitCode};

use burgage_atlas::WorldSettings;

use crate::arguments::Arguments;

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

/// Reads the program's arguments, and runs the subcommand if there is one.
pub fn run() -> Outcome {
    let Arguments { command, world, game } = Arguments::read();
    let outcome = world.check().and_then(|()| match command {
        None => Ok(Outcome::Launch(game.launch(world))),
        Some(command) => {
            game.refuse()?;
            command.run(&world).map(|()| Outcome::Finished(ExitCode::SUCCESS))
        }
    });
    outcome.unwrap_or_else(|error| Outcome::Finished(error.report()))
}
