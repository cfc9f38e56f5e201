//! How long a frame may spend on tilemaps, and how many chunks a worker makes meanwhile.

use std::time::Duration;

use burgage_worldgen::ChunksPerBatch;

use crate::{prelude::*, screen::Phase};

/// The budget is a sixth of a frame, within bounds, so that the view fills equally fast at any frame rate.
const SHARE: u32 = 6;
const BOUNDS: (Duration, Duration) = (Duration::from_millis(2), Duration::from_millis(30));
const A_CHUNK: Duration = Duration::from_micros(330);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Budget(BOUNDS.0)).add_systems(Update, set_budget.in_set(Phase::Input));
}

#[derive(Resource)]
pub(super) struct Budget(pub(super) Duration);

fn set_budget(
    time: Res<Time<Real>>,
    mut last: Local<Duration>,
    mut budget: ResMut<Budget>,
    mut chunks: ResMut<ChunksPerBatch>,
) {
    // Takes the shorter of two frames, since one long gap only means that the window was idle.
    let frame = std::mem::replace(&mut *last, time.delta()).min(time.delta());
    budget.0 = (frame / SHARE).clamp(BOUNDS.0, BOUNDS.1);
    chunks.0 = (budget.0 * SHARE).div_duration_f32(A_CHUNK) as usize;
}
