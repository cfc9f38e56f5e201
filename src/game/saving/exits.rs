//! Sends the ways out of the window that cannot be refused through the same save as a quit.

use std::{cell::OnceCell, sync::mpsc, thread, time::Duration};

use bevy::{
    prelude::*,
    render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use burgage_cli::signals;

use super::standby::Standby;

/// How long a signal waits for a frame, which a hidden or hung window may never draw.
const PATIENCE: Duration = Duration::from_secs(2);

thread_local! {
    /// Dropped even when C code calls `exit`, as Xlib does when its server goes at a logoff.
    static AT_EXIT: OnceCell<SaveOnDrop> = const { OnceCell::new() };
}

pub(crate) fn plugin(app: &mut App) {
    let standby = app.world().resource::<Standby>().clone();
    AT_EXIT.with(|cell| _ = cell.get_or_init(|| SaveOnDrop(standby.clone())));
    app.insert_resource(SaveOnDrop(standby.clone())).insert_resource(RenderErrorHandler(save_and_quit));

    let (refreshed, refreshes) = mpsc::channel();
    let window = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    signals::before_ending(move || {
        _ = window.send_event(WinitUserEvent::WakeUp);
        _ = refreshes.recv_timeout(PATIENCE);
        standby.save();
    });
    let hand_over = move |world: &World| {
        world.resource::<Standby>().refresh(world);
        _ = refreshed.send(());
        signals::give_way();
    };
    app.add_systems(Last, hand_over.run_if(signals::has_come));
}

/// As a resource, it goes with the world: at Cmd+Q, at any `AppExit`, and in a panic.
#[derive(Resource)]
pub(super) struct SaveOnDrop(pub(super) Standby);

impl Drop for SaveOnDrop {
    fn drop(&mut self) {
        // This thread's own thread-locals, which saving needs, may be gone.
        let standby = self.0.clone();
        _ = thread::spawn(move || standby.save()).join();
    }
}

pub(super) fn save_and_quit(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let standby = world.resource::<Standby>();
    standby.refresh(world);
    standby.save();
    world.remove_resource::<super::CurrentGame>();
    burgage_cli::note(&format!(
        "error: the graphics driver failed ({:?}), so the game has closed.",
        error.ty
    ));
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}
