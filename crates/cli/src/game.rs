//! Makes or loads the world that the flags ask for.

use std::{ops::ControlFlow, sync::Arc};

use burgage_atlas::{Atlas, Stage};
use burgage_content::{Clash, Files};
use burgage_save::Outset;
use burgage_sim::Snapshot;

use crate::{error::Error, flags::WorldFlags, prelude::*, progress, signals};

pub(crate) struct Opened {
    pub(crate) world: World,
    pub(crate) game: Game,
    /// Where `--save` writes the game.
    pub(crate) target: Option<Target>,
}

/// The built-in content with the mods applied. A mod's art is checked too, even if nothing will be drawn.
pub(crate) fn load_content(flags: &WorldFlags) -> Result<Arc<Content>, Error> {
    if flags.mods.folders.is_empty() {
        return Ok(Content::built_in());
    }
    let files =
        flags.mods.folders.iter().try_fold(Files::built_in(), |files, folder| files.with_mod(folder))?;
    let content = Content::load(files)?;
    Art::load(&content)?;
    burgage_sound::Sounds::load(&content)?;
    Ok(Arc::new(content))
}

pub(crate) fn describe(clash: &Clash) -> String {
    let [loser, winner] = clash.origins();
    printable(&format!("{clash}: see {loser} and {winner}"))
}

/// A new world whose towns have not been planned.
pub(crate) struct Land {
    pub(crate) atlas: Atlas,
    pub(crate) content: Arc<Content>,
}

impl Land {
    /// `None` if the flags ask for more: to load a game, to save one, or to pass turns.
    pub(crate) fn of(flags: &WorldFlags) -> Result<Option<Self>, Error> {
        if flags.load.is_some() || flags.save.is_some() || flags.turns.is_some_and(|turns| turns > 0) {
            return Ok(None);
        }
        let content = load_and_warn(flags)?;
        let atlas = generate(flags, &flags.choice.settings(&content)?, &content)?;
        signals::before_ending(|| {});
        Ok(Some(Self { atlas, content }))
    }

    pub(crate) fn settle(self) -> World {
        burgage_sim::new_world(found(self.atlas, &self.content), self.content)
    }
}

fn load_and_warn(flags: &WorldFlags) -> Result<Arc<Content>, Error> {
    let content = load_content(flags)?;
    content.clashes().iter().for_each(|clash| progress::note(&format!("warning: {}", describe(clash))));
    Ok(content)
}

/// The world before any of the `--turns`.
pub(crate) fn open(flags: &WorldFlags) -> Result<Opened, Error> {
    let content = load_and_warn(flags)?;
    let claim = |outset: Outset| {
        let claim = |path| Target::claim(path, flags.overwrite, outset, flags.turns.unwrap_or(0), &content);
        flags.save.as_deref().map(claim).transpose()
    };
    let (target, game, snapshot) = match &flags.load {
        Some(path) => {
            let (header, snapshot) = burgage_save::read(path, &content)?;
            (claim(Outset::Loaded(&header))?, header.resume(&content), snapshot)
        }
        None => {
            let settings = flags.choice.settings(&content)?;
            let target = claim(Outset::New(&settings))?;
            (target, Game::start(), found(generate(flags, &settings, &content)?, &content))
        }
    };
    Ok(Opened { world: burgage_sim::new_world(snapshot, content), game, target })
}

fn generate(flags: &WorldFlags, settings: &WorldSettings, content: &Arc<Content>) -> Result<Atlas, Error> {
    if flags.choice.is_seed_random() {
        progress::note(&format!("Seed: {}", settings.seed));
    }
    let stages = progress::bar(Stage::ALL[0].label(), Stage::ALL.len());
    stages.tick();
    let atlas = burgage_worldgen::generate(settings, content, |atlas| {
        if let Some(next) = Stage::ALL.into_iter().find(|&stage| stage > atlas.stage) {
            stages.set_message(next.label());
        }
        stages.inc(1);
        ControlFlow::Continue(())
    })?;
    drop(stages);
    if let Some(shortfall) = atlas.shortfall() {
        progress::note(&format!("warning: {shortfall}"));
    }
    Ok(atlas)
}

fn found(atlas: Atlas, content: &Arc<Content>) -> Snapshot {
    let towns = progress::bar("Founding the towns", atlas.sites.len());
    let founded = burgage_sim::found_with(atlas, content, |_, _| {
        towns.inc(1);
        ControlFlow::Continue(())
    });
    founded.expect("nothing cancels it")
}
