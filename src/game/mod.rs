//! Runs the simulation in the app: starting it, pacing it, giving it orders, reading it and saving it.

mod beginning;
mod floors;
mod follow;
mod orders;
mod pace;
mod readings;
mod replay;
mod saving;
mod walking;

pub(crate) use beginning::{Beginning, Newcomer};
use bevy::prelude::*;
pub(crate) use floors::floor_name;
pub(crate) use follow::Following;
pub(crate) use orders::{Acted, Order};
pub(crate) use pace::{Pace, Speed};
pub(crate) use readings::{Fresh, LiftedRoofs};
pub(crate) use replay::Replay;
pub(crate) use saving::{CurrentGame, LoadGame, Quit, SaveGame, SaveOnExit, exits_plugin};
pub(crate) use walking::{Avatar, Halt, WalkTo};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        beginning::plugin,
        orders::plugin,
        pace::plugin,
        readings::plugin,
        replay::plugin,
        walking::plugin,
        floors::plugin,
        follow::plugin,
        saving::plugin,
    ));
}
