//! The window: its size, fullscreen, and resting while nothing moves.

use bevy::{
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode, WindowResized, WindowResolution},
    winit::WinitSettings,
};

use crate::{
    controls::{Control, on_press},
    preferences::Preferences,
    screen::Phase,
};

pub(crate) const TITLE: &str = "Burgage";

pub(crate) fn plugin(app: &mut App) {
    // Frames come only with input, so whatever moves or waits on a worker must send `RequestRedraw`.
    app.insert_resource(WinitSettings::desktop_app()).add_systems(
        Update,
        (
            switch_fullscreen.run_if(on_press(Control::Fullscreen)),
            apply_window_mode.run_if(resource_changed::<Preferences>),
            remember_window_size.run_if(on_message::<WindowResized>),
        )
            .chain()
            .in_set(Phase::Input),
    );
}

pub(crate) fn window(preferences: &Preferences) -> Window {
    let (width, height) = preferences.window_size;
    Window {
        title: TITLE.to_owned(),
        name: Some("burgage".to_owned()),
        resolution: WindowResolution::new(width, height),
        position: WindowPosition::Centered(MonitorSelection::Primary),
        resize_constraints: WindowResizeConstraints { min_width: 640.0, min_height: 400.0, ..default() },
        ..default()
    }
}

fn switch_fullscreen(mut preferences: ResMut<Preferences>) {
    preferences.fullscreen = !preferences.fullscreen;
}

fn apply_window_mode(preferences: Res<Preferences>, window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if preferences.fullscreen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.into_inner().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}

fn remember_window_size(window: Single<&Window, With<PrimaryWindow>>, mut preferences: ResMut<Preferences>) {
    let size = window.size().as_uvec2();
    if !preferences.fullscreen && size.min_element() > 0 {
        preferences.window_size = size.into();
    }
}
