//! Parses the program's arguments.

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::{
    commands::Command,
    flags::{ModFlags, WorldFlags},
    launch::GameFlags,
    prelude::*,
};

const EXAMPLES: &str = "Examples:
  burgage --seed oak --watch
  burgage world --seed oak --out oak.png
  burgage town 0 --seed oak --turns 18000 --out growth.gif
  burgage simulate --seed oak --turns 3600 --out figures.csv";

/// A world of towns that grow by trade. With no command it opens the game; the commands need no display.
#[derive(Parser)]
#[command(name = "burgage", bin_name = "burgage", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) world: WorldFlags,
    #[command(flatten)]
    pub(crate) game: GameFlags,
}

impl Arguments {
    /// Ends the program if the arguments are bad or ask for help.
    pub(crate) fn read() -> Self {
        // `--mods` is not a global flag, because clap would then drop the mods before a subcommand if any follow it.
        let matches = Self::command().mut_subcommands(ModFlags::augment_args).get_matches();
        let parsed = Self::from_arg_matches(&matches).and_then(|mut arguments| {
            if let Some((_, later)) = matches.subcommand() {
                arguments.world.mods.folders.extend(ModFlags::from_arg_matches(later)?.folders);
            }
            Ok(arguments)
        });
        parsed.unwrap_or_else(|error| error.exit())
    }
}
