//! Copies the towns and the city summaries out of the simulation, a few times a second at most.

use std::{sync::Arc, time::Duration};

use bevy::window::PrimaryWindow;

use super::Replay;
use crate::{
    map::Census,
    prelude::*,
    screen::{Phase, Screen},
};

/// Numbers that change faster than this are unreadable.
const INTERVAL: Duration = Duration::from_millis(120);

pub(super) fn plugin(app: &mut App) {
    let refresh = (refresh_when_due, (read_world, title_window).run_if(on_message::<Refresh>)).chain();
    app.init_resource::<LastRefresh>()
        .add_message::<Refresh>()
        .add_systems(OnExit(Screen::Game), |mut window: Single<&mut Window, With<PrimaryWindow>>| {
            window.title = crate::display::TITLE.to_owned();
        })
        .add_systems(Update, refresh.in_set(ReadWorld).in_set(Phase::Read).run_if(in_state(Screen::Game)));
}

/// Updates [`ChunkSources`] and [`Census`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadWorld;

/// The simulation has changed, so copies of its data should be read again.
#[derive(Message)]
pub(crate) struct Refresh;

/// The turn and the time of the last [`Refresh`].
#[derive(Resource, Default)]
pub(super) struct LastRefresh {
    turn: Option<u32>,
    at: Duration,
}

impl LastRefresh {
    pub(super) fn invalidate(&mut self) {
        self.turn = None;
    }
}

fn refresh_when_due(
    clock: Res<Clock>,
    time: Res<Time<Real>>,
    mut last: ResMut<LastRefresh>,
    mut fresh: MessageWriter<Refresh>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if last.turn != Some(clock.turn()) {
        redraw.write(RequestRedraw);
        if time.elapsed() - last.at >= INTERVAL {
            *last = LastRefresh { turn: Some(clock.turn()), at: time.elapsed() };
            fresh.write(Refresh);
        }
    }
}

pub(super) fn read_world(world: &mut World) {
    let mut sources = burgage_sim::sources(world);
    if let Some(replay) = world.get_resource::<Replay>() {
        let town = &mut sources.towns[replay.city.index()];
        *town = Arc::new(town.as_of(replay.turn()));
    }
    world.insert_resource(ChunkSources(sources));
    world.insert_resource(Census(burgage_sim::summaries(world)));
}

fn title_window(clock: Res<Clock>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.title = format!("{}: {}", crate::display::TITLE, clock.date());
}
