//! Builds the app from the command line and the stored settings, and runs it.

use std::{error::Error, process::ExitCode};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::{
        RenderPlugin,
        settings::{MemoryHints, WgpuSettings},
    },
};
use burgage_cli::Launch;
use burgage_save::Folders;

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
    launch.settings.check(&library.content)?;
    let loaded = launch
        .load
        .map(|path| Beginning::load(&path, &library.content, launch.turns.unwrap_or(0), launch.start))
        .transpose()?;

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
            .set(RenderPlugin {
                render_creation: WgpuSettings { memory_hints: MemoryHints::MemoryUsage, ..default() }.into(),
                ..default()
            })
            .set(ImagePlugin::default_nearest())
            .set(LogPlugin { level: Level::ERROR, ..default() }),
    )
    .insert_resource(folders)
    .insert_resource(preferences)
    .insert_resource(library)
    .insert_resource(SaveOnExit(launch.save))
    .insert_resource(Recipe { settings: launch.settings, turns: launch.turns })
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
        game::plugin,
        scene::plugin,
        panels::plugin,
        play::plugin,
        dialogs::plugin,
    ));
    screen::keep_to_one_thread(&mut app);

    app.world_mut().write_message_batch(troubles.into_iter().map(Notice::Trouble));
    if let Some(beginning) = loaded {
        app.insert_resource(beginning);
    } else if let Some(start) = launch.start {
        app.insert_resource(menu::StartWhenReady(start)).insert_resource(NextState::Pending(Screen::NewGame));
    }
    Ok(if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
