//! Saves the game on exits that cannot be cancelled: signals, panics, Cmd+Q and a lost display or GPU.

use std::{cell::OnceCell, sync::mpsc, thread, time::Duration};

use bevy::{
    render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use burgage_cli::signals;

use super::standby::Standby;
use crate::prelude::*;

/// How long a signal handler waits for a frame, which a hidden or hung window may never draw.
const FRAME_TIMEOUT: Duration = Duration::from_secs(2);

thread_local! {
    /// Dropped even when C code calls `exit`, as Xlib does when the X server stops.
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
        _ = refreshes.recv_timeout(FRAME_TIMEOUT);
        standby.save();
    });
    let hand_over = move |world: &World| {
        world.resource::<Standby>().refresh(world);
        _ = refreshed.send(());
        signals::give_way();
    };
    app.add_systems(Last, hand_over.run_if(signals::has_come));
}

/// As a resource, it is dropped with the world: at Cmd+Q, at any `AppExit`, and in a panic.
#[derive(Resource)]
pub(super) struct SaveOnDrop(pub(super) Standby);

impl Drop for SaveOnDrop {
    fn drop(&mut self) {
        // Saving needs thread-locals, and this thread's may already be destroyed.
        let standby = self.0.clone();
        _ = thread::spawn(move || standby.save()).join();
    }
}

pub(super) fn save_and_quit(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let standby = world.resource::<Standby>();
    standby.refresh(world);
    standby.save();
    world.remove_resource::<super::CurrentGame>();
    let kind = &error.ty;
    burgage_cli::note(&format!("error: the graphics driver failed ({kind:?}), so the game has closed."));
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}
