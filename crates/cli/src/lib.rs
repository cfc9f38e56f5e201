//! The command line: the flags that open the game, and the subcommands that need no display.

mod arguments;
mod checks;
mod choice;
mod commands;
mod error;
mod flags;
mod game;
mod launch;
mod output;
mod prelude;
mod progress;
mod script;
mod session;
pub mod signals;

use std::process::ExitCode;

use crate::arguments::Arguments;
pub use crate::{
    choice::WorldChoice,
    error::Error,
    launch::{Launch, Start},
    progress::note,
};

/// What is left for `main` to do.
#[derive(Debug)]
pub enum Outcome {
    /// A subcommand ran, or the arguments were refused.
    Finished(ExitCode),
    Launch(Box<Launch>),
}

/// Reads the program's arguments, and runs the subcommand if there is one.
pub fn run() -> Outcome {
    let Arguments { command, world, game } = Arguments::read();
    let outcome = world.check().and_then(|()| match command {
        None => Ok(Outcome::Launch(Box::new(game.launch(world)))),
        Some(command) => {
            game.refuse()?;
            command.run(&world).map(|()| Outcome::Finished(ExitCode::SUCCESS))
        }
    });
    signals::give_way();
    outcome.unwrap_or_else(|error| Outcome::Finished(error.report()))
}
