//! Runs the simulation in the app: start, speed, actions, refreshing the displayed data, and saving.

mod feedback;
mod floors;
mod moments;
mod orders;
mod pace;
mod past;
mod refresh;
mod replay;
mod saving;
mod start;
mod stealth;
mod walking;

pub(crate) use moments::Moments;
pub(crate) use orders::{Acted, Order};
pub(crate) use pace::{Pace, Speed};
pub(crate) use past::replay_world;
pub(crate) use refresh::{ReadWorld, Refresh};
pub(crate) use replay::{Replay, shows_present};
pub(crate) use saving::{CurrentGame, LoadGame, Quit, SaveGame, SaveOnExit, exits_plugin};
pub(crate) use start::{NewCharacter, PendingGame};
pub(crate) use stealth::{GuardSight, Stealth};
pub(crate) use walking::{Avatar, StopWalking, WalkTo, glide};

use crate::{prelude::*, screen::Screen, viewpoint::is_playing};

/// Systems that run only while the player plays a character.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Playing;

pub(crate) fn plugin(app: &mut App) {
    let playing = || Playing.run_if(in_state(Screen::Game).and_then(is_playing));
    app.configure_sets(Update, playing()).configure_sets(EguiPrimaryContextPass, playing());
    app.add_plugins((
        start::plugin,
        orders::plugin,
        feedback::plugin,
        moments::plugin,
        pace::plugin,
        refresh::plugin,
        replay::plugin,
        past::plugin,
        walking::plugin,
        floors::plugin,
        stealth::plugin,
        saving::plugin,
    ));
}
