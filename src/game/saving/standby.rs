//! Keeps a recent copy of the game outside the ECS, for exits that give no warning.
//!
//! At Cmd+Q Bevy clears the world without running a system, and a lost display ends the process from C.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::tasks::IoTaskPool;
use bevy::window::WindowFocused;

use super::{
    CurrentGame, SavedIn,
    copy::{GameCopy, lock},
};
use crate::prelude::*;

/// The shortest gap between copies. It grows if copying would take over 1% of the time.
const INTERVAL: Duration = Duration::from_secs(1);
const INTERVALS_A_COPY: u32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Standby>().add_systems(Last, refresh_copy);
}

#[derive(Resource, Clone, Default)]
pub(super) struct Standby(Arc<Shared>);

#[derive(Default)]
struct Shared {
    copy: Mutex<Option<Arc<GameCopy>>>,
    /// Locked while a save is being written.
    disk: Mutex<()>,
}

impl Standby {
    pub(super) fn refresh(&self, world: &World) -> Option<Arc<GameCopy>> {
        let copy = GameCopy::of(world).map(Arc::new);
        let old = std::mem::replace(&mut *lock(&self.0.copy), copy.clone());
        // Freeing a copy takes as long as making one.
        IoTaskPool::get().spawn(async move { drop(old) }).detach();
        copy
    }

    pub(super) fn clear(&self) {
        *lock(&self.0.copy) = None;
    }

    pub(super) fn with_disk_lock<R>(&self, work: impl FnOnce() -> R) -> R {
        let _disk = lock(&self.0.disk);
        work()
    }

    /// Waits for any save in progress, then saves the copy and discards it.
    pub(super) fn save(&self) {
        let _disk = lock(&self.0.disk);
        let copy = lock(&self.0.copy).take();
        if let Some(Err(error)) = copy.map(|copy| copy.save_on_leaving()) {
            burgage_cli::note(&format!("error: the game was not saved: {error}"));
        }
    }

    fn state(&self) -> Option<(u64, SavedIn)> {
        lock(&self.0.copy).as_ref().map(|copy| (copy.revision, copy.saved_in))
    }
}

fn refresh_copy(
    world: &World,
    mut commands: Commands,
    standby: Res<Standby>,
    current: Option<Res<CurrentGame>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut focus: MessageReader<WindowFocused>,
    mut due: Local<Option<Instant>>,
) {
    // A focus change or the Super key comes before Cmd+Q, and before a quit from the system's menus.
    let may_be_ending =
        focus.read().count() > 0 || keys.any_just_pressed([KeyCode::SuperLeft, KeyCode::SuperRight]);
    let Some(current) = current else { return };
    if standby.state() == Some((current.revision, current.saved_in())) && !current.is_added() {
        return;
    }
    let now = Instant::now();
    if may_be_ending || current.is_added() || due.is_none_or(|due| now >= due) {
        standby.refresh(world);
        *due = Some(now + INTERVAL.max(now.elapsed() * INTERVALS_A_COPY));
    } else {
        commands.write_message(RequestRedraw);
    }
}
