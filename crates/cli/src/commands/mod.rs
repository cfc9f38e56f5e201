//! The subcommands, each with its own flags.

mod content;
mod maps;
mod names;
mod overhear;
mod play;
mod simulate;

use clap::Subcommand;

use crate::{error::Error, flags::WorldFlags};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// The atlas, as text, json, png, svg, geojson, html (a gazetteer) or gif (its history)
    World(maps::WorldCommand),
    /// The history book, as text, json or html
    History(maps::HistoryCommand),
    /// A rectangle of tiles, as text, json, png, svg, tmx or dd2vtt (a battle map)
    Region(maps::RegionCommand),
    /// One town, as text, json, png, svg, tmx or gif (its growth)
    Town(maps::TownCommand),
    /// One building or compound, as text, json, png, svg, tmx or dd2vtt (a battle map)
    Building(maps::BuildingCommand),
    /// One dungeon, as text, json, png, svg, tmx or dd2vtt (a battle map)
    Dungeon(maps::DungeonCommand),
    /// Every city's figures as the turns pass, as text, csv or json (an object a line)
    Simulate(simulate::SimulateCommand),
    /// Names from the world's languages, as text (one a line) or json
    Names(names::NamesCommand),
    /// Conversations in one town, as text or json
    Overhear(overhear::OverhearCommand),
    /// Run a script of actions, and print what happened as text or json
    Play(play::PlayCommand),
    /// Write the built-in content into a folder, as the start of a mod
    Content(content::ContentCommand),
    /// Validate the content and the art, with any --mods, and any save given by --load
    Check,
}

impl Command {
    pub(crate) fn run(self, world: &WorldFlags) -> Result<(), Error> {
        match self {
            Self::World(command) => command.run(world),
            Self::History(command) => command.run(world),
            Self::Region(command) => command.run(world),
            Self::Town(command) => command.run(world),
            Self::Building(command) => command.run(world),
            Self::Dungeon(command) => command.run(world),
            Self::Simulate(command) => command.run(world),
            Self::Names(command) => command.run(world),
            Self::Overhear(command) => command.run(world),
            Self::Play(command) => command.run(world),
            Self::Content(command) => command.run(world),
            Self::Check => content::check(world),
        }
    }
}
