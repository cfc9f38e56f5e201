//! Replays one town's growth from its founding, or the whole map's. The game is paused meanwhile.

use burgage_sim::DAYS_PER_YEAR;

use super::{Order, Pace, refresh::LastRefresh};
use crate::{
    map::Selection,
    prelude::*,
    screen::{Phase, Screen},
};

/// The longest that a replay takes, in seconds.
const LENGTH: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    let advance = (end_on_leaving, play).run_if(resource_exists::<Replay>);
    let refresh = force_refresh.run_if(resource_changed_or_removed::<Replay>);
    app.add_systems(
        Update,
        (advance, refresh).chain().in_set(Replaying).after(Phase::Input).before(Phase::Act),
    );
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Replaying;

#[derive(Resource, Clone, PartialEq)]
pub(crate) struct Replay {
    /// With none, it is the whole world's.
    pub(crate) city: Option<CityId>,
    pub(crate) founded: u32,
    pub(crate) today: u32,
    /// In days, with a fraction.
    pub(crate) moment: f32,
    pub(crate) is_playing: bool,
}

impl Replay {
    pub(crate) fn new(city: Option<CityId>, founded: u32, today: u32) -> Self {
        Self { city, founded, today, moment: founded as f32, is_playing: true }
    }

    pub(crate) fn turn(&self) -> u32 {
        (self.moment as u32).min(self.today)
    }
}

/// A run condition: a game is on screen, and is not being replayed.
pub(crate) fn shows_present(screen: Res<State<Screen>>, replay: Option<Res<Replay>>) -> bool {
    **screen == Screen::Game && replay.is_none()
}

/// Ends the replay when the player selects something else, gives an order or changes the speed.
fn end_on_leaving(
    mut commands: Commands,
    replay: Res<Replay>,
    selection: Res<Selection>,
    pace: Res<Pace>,
    orders: Res<Messages<Order>>,
    mut pace_before: Local<Pace>,
) {
    let is_pace_new = std::mem::replace(&mut *pace_before, *pace) != *pace && !replay.is_added();
    let has_strayed = match replay.city {
        Some(own) => selection.city().is_some_and(|city| city != own),
        None => selection.is_changed() && *selection != Selection::Nothing && !replay.is_added(),
    };
    if is_pace_new || !orders.is_empty() || has_strayed {
        commands.remove_resource::<Replay>();
    }
}

fn play(mut replay: ResMut<Replay>, time: Res<Time>, mut redraw: MessageWriter<RequestRedraw>) {
    if replay.is_playing {
        let days_a_second = ((replay.today - replay.founded) as f32 / LENGTH).max(DAYS_PER_YEAR as f32 / 4.0);
        replay.moment = (replay.moment + days_a_second * time.delta_secs()).min(replay.today as f32);
        replay.is_playing = replay.turn() < replay.today;
        redraw.write(RequestRedraw);
    }
}

fn force_refresh(mut last: ResMut<LastRefresh>) {
    last.invalidate();
}
