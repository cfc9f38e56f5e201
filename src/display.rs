//! The window: its size, fullscreen, and drawing no frames while idle.

use std::{
    thread,
    time::{Duration, Instant},
};

use bevy::{
    ecs::system::NonSendMarker,
    window::{MonitorSelection, PrimaryWindow, WindowMode, WindowOccluded, WindowResized, WindowResolution},
    winit::{WINIT_WINDOWS, WinitSettings},
};

use crate::{
    controls::{Control, on_press},
    preferences::Preferences,
    prelude::*,
    screen::Phase,
};

pub(crate) const TITLE: &str = "Burgage";
/// Space reserved for the window's frame and the taskbar, whose sizes winit does not report.
const FRAME_AND_BARS: UVec2 = UVec2::new(16, 80);
/// A new window size is stored once it has been unchanged for this long.
const SETTLE: Duration = Duration::from_millis(500);
const COVERED_FRAME: Duration = Duration::from_millis(100);

pub(crate) fn plugin(app: &mut App) {
    let switch = switch_fullscreen.run_if(on_press(Control::Fullscreen));
    let apply = apply_window_mode.run_if(resource_changed::<Preferences>);
    // Frames are drawn only on input, so anything that animates or polls a task must send `RequestRedraw`.
    app.insert_resource(WinitSettings::desktop_app())
        .add_systems(Startup, fit_to_screen)
        .add_systems(Update, (switch, apply, remember_window_size).chain().in_set(Phase::Input))
        .add_systems(First, slow_down_while_covered);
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

/// On Windows the program has a console for its subcommands. Closes it, and attaches to the parent's
/// terminal if there is one.
pub(crate) fn close_own_console() {
    #[cfg(windows)]
    let _ = winsafe::FreeConsole().and_then(|()| winsafe::AttachConsole(winsafe::PidParent::Parent));
}

/// The primary window, with queries that need winit. Sizes are in logical pixels.
#[derive(SystemParam)]
pub(crate) struct Display<'w, 's> {
    window: Single<'w, 's, (Entity, &'static mut Window), With<PrimaryWindow>>,
    _on_main_thread: NonSendMarker,
}

impl Display<'_, '_> {
    pub(crate) fn size(&self) -> UVec2 {
        self.window.1.size().as_uvec2()
    }

    /// The largest window size that fits the monitor.
    pub(crate) fn room(&self) -> UVec2 {
        self.screen().saturating_sub(FRAME_AND_BARS)
    }

    pub(crate) fn is_maximised(&self) -> bool {
        self.ask(|window| window.is_maximized()) == Some(true)
    }

    pub(crate) fn resize(&mut self, size: UVec2) {
        self.ask(|window| window.set_maximized(false));
        self.window.1.resolution.set(size.x as f32, size.y as f32);
        self.window.1.position.center(MonitorSelection::Current);
    }

    /// The monitor's size, or `UVec2::MAX` if it is unknown.
    fn screen(&self) -> UVec2 {
        let monitor =
            self.ask(|window| window.current_monitor().or_else(|| window.available_monitors().next()));
        monitor.flatten().map_or(UVec2::MAX, |monitor| {
            let size = monitor.size().to_logical(monitor.scale_factor());
            UVec2::new(size.width, size.height)
        })
    }

    fn ask<R>(&self, question: impl FnOnce(&winit::window::Window) -> R) -> Option<R> {
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(self.window.0).map(|window| question(window)))
    }
}

/// Maximises a window that is too large, since only the desktop knows the exact free space.
fn fit_to_screen(mut display: Display, preferences: Res<Preferences>) {
    let wanted = UVec2::from(preferences.window_size);
    let fitting = wanted.min(display.room()).max(UVec2::ONE);
    if fitting != wanted {
        display.resize(fitting);
        display.window.1.set_maximized(true);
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

fn remember_window_size(
    display: Display,
    time: Res<Time<Real>>,
    mut resizes: MessageReader<WindowResized>,
    mut resized_at: Local<Option<Duration>>,
    mut preferences: ResMut<Preferences>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if resizes.read().count() > 0 {
        *resized_at = Some(time.elapsed());
    }
    if resized_at.take_if(|at| time.elapsed() - *at >= SETTLE).is_some() {
        let size = display.size();
        let is_own_choice = !preferences.fullscreen && !display.is_maximised();
        if is_own_choice && size.min_element() > 0 && size.cmple(display.screen()).all() {
            preferences.window_size = size.into();
        }
    } else if resized_at.is_some() {
        redraw.write(RequestRedraw);
    }
}

/// Vsync limits the frame rate, except for a covered window on macOS, so this sleeps instead.
fn slow_down_while_covered(
    mut occlusions: MessageReader<WindowOccluded>,
    mut last_frame: Local<Option<Instant>>,
) {
    if occlusions.read().last().map_or(last_frame.is_some(), |it| it.occluded) {
        thread::sleep(last_frame.map_or(Duration::ZERO, |last| COVERED_FRAME.saturating_sub(last.elapsed())));
        *last_frame = Some(Instant::now());
    } else {
        *last_frame = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_remembered_once_and_not_in_every_frame_of_a_resize() {
        let mut app = App::new();
        app.init_resource::<Preferences>()
            .init_resource::<Time<Real>>()
            .add_systems(Update, remember_window_size);
        app.add_message::<WindowResized>().add_message::<RequestRedraw>();
        let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
        let mut stored_after = |width: Option<f32>, pause| {
            let world = app.world_mut();
            world.resource_mut::<Time<Real>>().advance_by(pause);
            if let Some(width) = width {
                world.get_mut::<Window>(window).unwrap().resolution.set(width, 500.0);
                world.write_message(WindowResized { window, width, height: 500.0 });
            }
            app.update();
            app.world().resource::<Preferences>().window_size
        };
        assert!((700..720).all(|width| stored_after(Some(width as f32), SETTLE / 2) == (1280, 720)));
        assert_eq!(stored_after(None, SETTLE), (719, 500));
    }

    #[test]
    fn a_covered_window_waits_between_frames() {
        let mut app = App::new();
        app.add_message::<WindowOccluded>().add_systems(First, slow_down_while_covered);
        app.world_mut().write_message(WindowOccluded { window: Entity::PLACEHOLDER, occluded: true });
        let started = Instant::now();
        (0..3).for_each(|_| app.update());
        assert!(started.elapsed() >= 2 * COVERED_FRAME);
    }
}
