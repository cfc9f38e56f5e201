//! Builds the app from the command line and the stored settings, and runs it.

use std::{error::Error, process::ExitCode};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    render::{
        RenderPlugin,
        settings::{Backends, MemoryHints, WgpuSettings},
    },
};
use burgage_cli::Launch;
use burgage_save::{Folders, Outset, Target};

use crate::{
    crash_log, dialogs, display,
    game::{self, PendingGame, SaveOnExit},
    library::Library,
    map,
    menu::{self, WorldRequest},
    notice::Notice,
    panels, play,
    preferences::{self, Preferences, UserFolders},
    prelude::*,
    scene,
    screen::{self, Screen},
    startup_errors, story, ui, view,
};

pub(crate) fn open_game(launch: Launch) -> Result<ExitCode, Box<dyn Error>> {
    let folders = UserFolders(Folders::of_user());
    let (stored, damage) = burgage_save::load_settings::<Preferences>(&folders.settings);
    let mut errors = Vec::from_iter(damage);
    let mut preferences = stored.within_limits();
    preferences.fullscreen = launch.fullscreen.unwrap_or(preferences.fullscreen);

    // Starts without a broken mod, or the player could not reach the menu to switch it off.
    let library = Library::load(&launch.mods, &folders, &preferences).or_else(|problems| {
        errors.push(format!("The mods were switched off:\n{problems}"));
        preferences.mods.clear();
        Library::load(&launch.mods, &folders, &preferences)
    })?;
    let request = WorldRequest { settings: launch.world.settings(&library.content)?, turns: launch.turns };
    let target = claim_target(&launch, &request, &library)?;
    let loaded = launch
        .load
        .map(|path| PendingGame::load(&path, &library.content, launch.turns.unwrap_or(0), launch.start))
        .transpose()?;

    display::close_own_console();
    crash_log::write_panics_to(folders.crash_log());
    startup_errors::explain_startup_panics();
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(display::window(&preferences)),
                // The saving systems close the window, once the game is saved.
                close_when_requested: false,
                ..default()
            })
            .set(RenderPlugin { render_creation: graphics().into(), ..default() })
            .set(task_pools())
            .set(ImagePlugin::default_nearest())
            .set(LogPlugin { level: Level::ERROR, ..default() })
            .disable::<TerminalCtrlCHandlerPlugin>(),
    )
    .insert_resource(folders)
    .insert_resource(preferences)
    .insert_resource(library)
    .insert_resource(request)
    .add_plugins(burgage_sim::SimPlugins)
    .add_plugins((
        (screen::plugin, crate::viewpoint::plugin),
        (preferences::plugin, crate::audio::plugin),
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

    app.world_mut().write_message_batch(errors.into_iter().map(Notice::Error));
    if let Some(target) = target {
        app.insert_resource(SaveOnExit::new(target));
    }
    if let Some(pending) = loaded {
        app.insert_resource(pending);
    } else if let Some(start) = launch.start {
        app.insert_resource(menu::StartWhenReady(start)).insert_resource(NextState::Pending(Screen::NewGame));
    }
    let exit = app.run();
    burgage_cli::signals::give_way();
    // Removes the temporary files of an unfinished export.
    drop(burgage_save::abandon_replacements());
    Ok(if exit.is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn claim_target(
    launch: &Launch,
    request: &WorldRequest,
    library: &Library,
) -> Result<Option<Target>, Box<dyn Error>> {
    let Some(path) = &launch.save else { return Ok(None) };
    let loaded = launch.load.as_deref().map(burgage_save::read_header).transpose()?;
    let (outset, turns) = match &loaded {
        Some(header) => (Outset::Loaded(header), launch.turns.unwrap_or(0)),
        None => (Outset::New(&request.settings), request.history_turns()),
    };
    Ok(Some(Target::claim(path, launch.overwrite, outset, turns, &library.content)?))
}

/// A great city's day takes a worker a second to plan, so even two cores get a second worker for chunks and pictures.
fn task_pools() -> TaskPoolPlugin {
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.async_compute.min_threads = 2;
    TaskPoolPlugin { task_pool_options }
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
