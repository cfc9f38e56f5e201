//! Says how to get an exported world again.

use std::borrow::Cow;

use bevy_ecs::world::World;
use burgage_save::Game;
use burgage_sim::{Catalog, Clock, Geography};

pub(super) const ONLY_AS_FOUNDED: &str =
    "The code gives this world as it was founded. Only its save has the rest.";

/// The command that makes the world as it is now, unless it has been played.
pub(super) fn remaking(world: &World, game: Game) -> Option<String> {
    let (code, turn) =
        (world.resource::<Geography>().atlas().settings.code(), world.resource::<Clock>().turn());
    let files = world.resource::<Catalog>().0.files();
    let needed = files.rule_changing_mods();
    let mut command = format!("burgage world --code {code} --turns {turn}");
    for (_, path) in files.mods().iter().zip(files.mod_paths()).filter(|(name, _)| needed.contains(name)) {
        let path = path.to_string_lossy();
        // No Windows path holds a quote, and its shells do not take a backslash as an escape.
        let quoted =
            if cfg!(windows) { Cow::from(format!("\"{path}\"")) } else { shlex::try_quote(&path).ok()? };
        command += &format!(" --mods {quoted}");
    }
    (!game.is_played).then_some(command)
}
