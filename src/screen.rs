//! Which screen and dialog are showing, and the order of a frame.

use bevy::ecs::{
    component::Mutable,
    schedule::{ScheduleLabel, SingleThreadedExecutor},
};
use burgage_worldgen::ChunkSystems;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_schedule(GameEnded).init_state::<Screen>().init_state::<Dialog>().configure_sets(
        Update,
        (
            Phase::Input,
            Phase::Act,
            Phase::Read,
            Phase::Camera,
            Phase::Request,
            ChunkSystems,
            Phase::DrawMap,
            Phase::FindVisible,
            Phase::DrawSprites,
        )
            .chain(),
    );
}

/// The phases run in sequence, so more threads would only make them wait behind the renderer's tasks.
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

/// Runs when a game is left, and when a loaded one takes its place, which does not change the screen.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameEnded;

pub(crate) trait InitGameResource {
    /// Like `init_resource`, and resets the resource when a game ends.
    fn init_game_resource<R: Resource<Mutability = Mutable> + Default>(&mut self) -> &mut Self;
}

impl InitGameResource for App {
    fn init_game_resource<R: Resource<Mutability = Mutable> + Default>(&mut self) -> &mut Self {
        self.init_resource::<R>().add_systems(GameEnded, |mut it: ResMut<R>| *it = default())
    }
}

/// The dialog that is open over the screen. The game is paused while there is one.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Dialog {
    #[default]
    None,
    Menu,
    Settings,
    Keys,
    Save,
    Load,
    Mods,
    Export,
    OpenWorld,
    Cutscene,
    Reckoning,
    Plan,
}

/// The parts of `Update`, in order. Panels are drawn afterwards, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// Turns keys and finished background work into requests.
    Input,
    /// Sends actions to the simulation. No other phase changes it.
    Act,
    /// Copies out of the simulation what the map and the panels show.
    Read,
    /// Moves the camera.
    Camera,
    /// Decides which chunks and pictures the view needs.
    Request,
    /// Updates the pictures and tilemaps of the chunks.
    DrawMap,
    /// Lists the people and vehicles in view.
    FindVisible,
    /// Updates the sprites of people and things.
    DrawSprites,
}
