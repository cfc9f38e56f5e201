//! The command line that regenerates an exported world.

use std::borrow::Cow;

use crate::prelude::*;

/// What to say in place of a [`command`].
pub(crate) fn caveat(world: &World) -> &'static str {
    world
        .atlas()
        .settings
        .code_caveat()
        .unwrap_or("The code gives this world as it was founded. Only its save has the rest.")
}

/// The command that makes the world as it is now. `None` if it has been edited or played, as no command can repeat that.
pub(crate) fn command(world: &World, game: Game) -> Option<String> {
    let (code, turn) = (world.atlas().settings.code(), world.clock().turn());
    let files = world.content().files();
    let needed = files.rule_changing_mods();
    let mut command = format!("burgage world --code {code} --turns {turn}");
    for (_, path) in files.mods().iter().zip(files.mod_paths()).filter(|(name, _)| needed.contains(name)) {
        let path = path.to_string_lossy();
        // No Windows path holds a quote, and its shells do not take a backslash as an escape.
        let quoted =
            if cfg!(windows) { Cow::from(format!("\"{path}\"")) } else { shlex::try_quote(&path).ok()? };
        command += &format!(" --mods {quoted}");
    }
    (!game.is_played && world.atlas().settings.code_caveat().is_none()).then_some(command)
}
