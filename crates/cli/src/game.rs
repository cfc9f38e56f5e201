//! Makes or loads the world that the flags ask for, runs its turns and saves it.

use std::{ops::ControlFlow, path::Path, sync::Arc};

use bevy_ecs::world::World;
use burgage_atlas::{Stage, WorldSettings};
use burgage_content::{Content, Files};
use burgage_map::{Scene, Window};
use burgage_paint::Art;
use burgage_save::Header;
use burgage_sim::{Action, Snapshot};

use crate::{error::Error, export::encode_png, flags::WorldFlags, progress};

/// The longer side of the picture in a save, in pixels.
const PREVIEW_SIDE: u32 = 256;

/// The built-in content under the mods. A mod's art is checked too, even if nothing will be drawn.
pub(crate) fn load_content(flags: &WorldFlags) -> Result<Arc<Content>, Error> {
    if flags.mods.folders.is_empty() {
        return Ok(Content::built_in());
    }
    let files =
        flags.mods.folders.iter().try_fold(Files::built_in(), |files, folder| files.with_mod(folder))?;
    let content = Content::load(files)?;
    Art::load(&content)?;
    Ok(Arc::new(content))
}

/// The world before any of the `--turns`.
pub(crate) fn open(flags: &WorldFlags) -> Result<World, Error> {
    let content = load_content(flags)?;
    let snapshot = match &flags.load {
        Some(path) => burgage_save::read(path, &content)?.1,
        None => {
            let settings = flags.settings();
            settings.check(&content).map_err(Error::usage)?;
            if flags.is_seed_random() {
                progress::note(&format!("Seed: {}", settings.seed));
            }
            found(&settings, &content)?
        }
    };
    Ok(burgage_sim::new_world(snapshot, content))
}

/// The world after the `--turns`, saved if that was asked for.
pub(crate) fn play_out(flags: &WorldFlags) -> Result<World, Error> {
    let world = after_turns(flags)?;
    save_if_asked(&world, flags)?;
    Ok(world)
}

pub(crate) fn after_turns(flags: &WorldFlags) -> Result<World, Error> {
    let mut world = open(flags)?;
    let turns = flags.turns.unwrap_or(0);
    for _ in progress::bar("Passing the days", turns as usize).wrap_iter(0..turns) {
        pass_turn(&mut world);
    }
    Ok(world)
}

pub(crate) fn pass_turn(world: &mut World) {
    burgage_sim::act(world, Action::PassTurn).expect("time is never refused");
}

pub(crate) fn save_if_asked(world: &World, flags: &WorldFlags) -> Result<(), Error> {
    flags.save.as_deref().map_or(Ok(()), |path| save(world, path))
}

fn found(settings: &WorldSettings, content: &Arc<Content>) -> Result<Snapshot, Error> {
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
    let towns = progress::bar("Founding the towns", atlas.sites.len());
    let founded = burgage_sim::found_with(atlas, content, |_, _| {
        towns.inc(1);
        ControlFlow::Continue(())
    });
    Ok(founded.expect("nothing cancels it"))
}

fn save(world: &World, path: &Path) -> Result<(), Error> {
    let (snapshot, sources) = (burgage_sim::snapshot(world), burgage_sim::sources(world));
    let scene = Scene { content: &sources.content, fields: &sources.fields, towns: &sources.towns };
    let preview = encode_png(&burgage_map::paint(&scene, Window::whole(&snapshot.atlas, PREVIEW_SIDE)));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let header = Header::new(&name, &snapshot, &sources.content, preview);
    Ok(burgage_save::write(path, &header, &snapshot, &sources.content)?)
}
