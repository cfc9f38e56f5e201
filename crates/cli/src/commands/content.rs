//! `content` writes the built-in content as the start of a mod, and `check` validates mods and saves.

use std::path::PathBuf;

use crate::{error::Error, flags::WorldFlags, game, prelude::*};

#[derive(Args)]
pub(crate) struct ContentCommand {
    /// The folder to fill. It is made if need be, and no edited file is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Also write every sprite as a PNG, to paint over
    #[arg(long)]
    sprites: bool,
}

impl ContentCommand {
    pub(super) fn run(self, flags: &WorldFlags) -> Result<(), Error> {
        refuse_save(flags)?;
        let sprites = if self.sprites { sprite_files()? } else { Vec::new() };
        let files = tally(burgage_content::write_built_in(&self.out, &sprites)?, "file");
        Ok(write_to(None, |out| writeln!(out, "Wrote {files} to {}.", self.out.display()))?)
    }
}

fn sprite_files() -> Result<Vec<(String, Vec<u8>)>, Error> {
    let art = Art::load(&Content::built_in())?;
    Ok(art.sprites().map(|(id, image)| (format!("art/sprites/{id}.png"), encode_png(image))).collect())
}

pub(super) fn check(flags: &WorldFlags) -> Result<(), Error> {
    refuse_save(flags)?;
    let content = game::load_content(flags)?;
    Art::load(&content)?;
    flags.choice.settings(&content)?;
    let mut checked = vec!["the built-in content".to_owned()];
    checked.extend(content.files().mods().iter().map(|name| format!("the mod \"{name}\"")));
    if let Some(path) = &flags.load {
        burgage_save::read(path, &content)?;
        checked.push(format!("the save {}", path.display()));
    }
    let checked = printable(&checked.join(", "));
    Ok(write_to(None, |out| match content.clashes() {
        [] => writeln!(out, "No problems in {checked}."),
        clashes => {
            writeln!(out, "No errors in {checked}, but {} between mods:", tally(clashes.len(), "clash"))?;
            clashes.iter().try_for_each(|clash| writeln!(out, "- {}", game::describe(clash)))
        }
    })?)
}

fn refuse_save(flags: &WorldFlags) -> Result<(), Error> {
    match flags.save {
        Some(_) => Err(Error::usage("--save cannot be used here, as this subcommand makes no world")),
        None => Ok(()),
    }
}
