//! Builds the app from the command line and the stored settings, and runs it.

use std::{error::Error, process::ExitCode};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{Backends, MemoryHints, WgpuSettings},
    },
};
use burgage_cli::Launch;
use burgage_save::{Folders, Outset, Target};

use crate::{
    controls, crash_log, dialogs, display,
    game::{self, Beginning, SaveOnExit},
    library::Library,
    map,
    menu::{self, Recipe},
    no_window, panels, play,
    preferences::{self, Preferences, UserFolders},
    scene,
    screen::{self, Screen},
    story,
    ui::{self, Notice},
    view,
};

pub(crate) fn open_game(launch: Launch) -> Result<ExitCode, Box<dyn Error>> {
    let folders = UserFolders(Folders::of_user());
    let (stored, damage) = burgage_save::load_settings::<Preferences>(&folders.settings);
    let mut troubles = Vec::from_iter(damage);
    let mut preferences = stored.within_limits();
    preferences.fullscreen = launch.fullscreen.unwrap_or(preferences.fullscreen);

    // A broken mod that the menu switched on must not lock the player out of that menu.
    let library = Library::load(&launch.mods, &folders, &preferences).or_else(|problems| {
        troubles.push(format!("The mods were switched off:\n{problems}"));
        preferences.mods.clear();
        Library::load(&launch.mods, &folders, &preferences)
    })?;
    let recipe = Recipe { settings: launch.settings.as_meant(&library.content), turns: launch.turns };
    recipe.settings.check(&library.content)?;
    let target = claim_target(&launch, &recipe, &library)?;
    let loaded = launch
        .load
        .map(|path| Beginning::load(&path, &library.content, launch.turns.unwrap_or(0), launch.start))
        .transpose()?;

    display::close_own_console();
    crash_log::keep_at(folders.crash_log());
    no_window::explain_startup_panics();
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(display::window(&preferences)),
                // Closing the window saves first.
                close_when_requested: false,
                ..default()
            })
            .set(RenderPlugin { render_creation: graphics().into(), ..default() })
            .set(ImagePlugin::default_nearest())
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .disable::<TerminalCtrlCHandlerPlugin>(),
    )
    .insert_resource(folders)
    .insert_resource(preferences)
    .insert_resource(library)
    .insert_resource(recipe)
    .add_plugins((
        screen::plugin,
        preferences::plugin,
        controls::plugin,
        display::plugin,
        story::plugin,
        ui::plugin,
        view::plugin,
        map::plugin,
        menu::plugin,
        (game::plugin, game::exits_plugin),
        scene::plugin,
        panels::plugin,
        play::plugin,
        dialogs::plugin,
    ));
    screen::keep_to_one_thread(&mut app);

    app.world_mut().write_message_batch(troubles.into_iter().map(Notice::Trouble));
    if let Some(target) = target {
        app.insert_resource(SaveOnExit::new(target));
    }
    if let Some(beginning) = loaded {
        app.insert_resource(beginning);
    } else if let Some(start) = launch.start {
        app.insert_resource(menu::StartWhenReady(start)).insert_resource(NextState::Pending(Screen::NewGame));
    }
    let exit = app.run();
    burgage_cli::signals::give_way();
    // An export may still be under way.
    drop(burgage_save::abandon_replacements());
    Ok(if exit.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn claim_target(
    launch: &Launch,
    recipe: &Recipe,
    library: &Library,
) -> Result<Option<Target>, Box<dyn Error>> {
    let Some(path) = &launch.save else { return Ok(None) };
    let loaded = launch.load.as_deref().map(burgage_save::read_header).transpose()?;
    let (outset, turns) = match &loaded {
        Some(header) => (Outset::Loaded(header), launch.turns.unwrap_or(0)),
        None => (Outset::New(&recipe.settings), recipe.history_turns()),
    };
    Ok(Some(Target::claim(path, launch.overwrite, outset, turns, &library.content)?))
}

/// `WGPU_BACKEND` may narrow the choice, but not to OpenGL, which Bevy cannot show in a window.
fn graphics() -> WgpuSettings {
    let asked = Backends::from_env().map(|asked| asked & Backends::PRIMARY).filter(|asked| !asked.is_empty());
    WgpuSettings {
        backends: asked.or(Some(Backends::PRIMARY)),
        memory_hints: MemoryHints::MemoryUsage,
        ..default()
    }
}
