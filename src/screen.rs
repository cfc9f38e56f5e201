//! Which screen is showing, and the order of a frame.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use burgage_worldgen::ChunkSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>().configure_sets(
        Update,
        (
            Phase::Input,
            Phase::Act,
            Phase::Read,
            Phase::Aim,
            Phase::Request,
            ChunkSystems,
            Phase::Mirror,
            Phase::Cast,
            Phase::Stage,
        )
            .chain(),
    );
}

/// The phases follow one another, so other threads would only make them queue behind the renderer's work.
pub(crate) fn keep_to_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Title,
    NewGame,
    Game,
}

/// The parts of `Update`. Panels follow in `PostUpdate`, and only ask for changes.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// Turns keys and finished background work into requests.
    Input,
    /// Sends actions to the simulation. No other phase changes it.
    Act,
    /// Copies out of the simulation what the map and the panels show.
    Read,
    /// Moves the camera.
    Aim,
    /// Decides which chunks and pictures the view needs.
    Request,
    /// Brings sprites and tilemaps into line with the chunks.
    Mirror,
    /// Lists who is in view.
    Cast,
    /// Puts people and things on the tiles.
    Stage,
}
