//! The game speed, and the system that passes time within a frame's budget.

use std::time::{Duration, Instant};

use burgage_sim::{History, SECONDS_PER_DAY};

use super::{CurrentGame, Order, Replay, orders::pass};
use crate::{
    controls::{Control, Controls},
    library::Library,
    preferences::Preferences,
    prelude::*,
    screen::{Dialog, Phase, Screen},
    viewpoint::Viewpoint,
};

/// Turns may take half of a frame, within these bounds.
const BUDGET: (Duration, Duration) = (Duration::from_millis(8), Duration::from_millis(60));

pub(super) fn plugin(app: &mut App) {
    let is_running = |pace: Res<Pace>| !pace.is_paused;
    let may_pass = is_running.and_then(in_state(Dialog::None)).and_then(not(resource_exists::<Replay>));
    let systems = (set_pace_by_keys.in_set(Phase::Input), pass_time.in_set(Phase::Act).run_if(may_pass));
    let stop = |mut pace: ResMut<Pace>| *pace = Pace { speed: Speed::Walking, is_paused: true };
    app.init_resource::<Pace>()
        .add_systems(
            OnEnter(Viewpoint::Thief),
            (stop, burgage_sim::catch_up.run_if(resource_exists::<Character>)),
        )
        .add_systems(Update, systems.run_if(in_state(Screen::Game)));
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct Pace {
    pub(crate) speed: Speed,
    pub(crate) is_paused: bool,
}

impl Pace {
    pub(crate) const STEPS_A_SECOND: f32 = 8.0;

    pub(crate) fn run_at(&mut self, speed: Speed) {
        *self = Self { speed, is_paused: false };
    }

    pub(crate) fn is_running_faster_than(&self, speed: Speed) -> bool {
        !self.is_paused && self.speed > speed
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Speed {
    Walking,
    /// Slow enough to follow a cart from town to town.
    Hours,
    #[default]
    Days,
    Months,
    FlatOut,
}

impl Speed {
    /// Each with its icon and its key.
    pub(crate) const ALL: [(Self, &str, Control); 5] = [
        (Self::Walking, "speed_1", Control::WalkingPace),
        (Self::Hours, "speed_2", Control::HoursPace),
        (Self::Days, "speed_3", Control::DaysPace),
        (Self::Months, "speed_4", Control::MonthPace),
        (Self::FlatOut, "speed_5", Control::FlatOut),
    ];

    /// Game seconds per real second.
    fn rate(self, step_seconds: u32) -> f64 {
        let day = f64::from(SECONDS_PER_DAY);
        match self {
            Self::Walking => f64::from(Pace::STEPS_A_SECOND) * f64::from(step_seconds),
            Self::Hours => day / 12.0,
            Self::Days => 2.0 * day,
            Self::Months => 30.0 * day,
            Self::FlatOut => 100_000.0 * day,
        }
    }
}

fn set_pace_by_keys(controls: Res<Controls>, mut pace: ResMut<Pace>, mut orders: MessageWriter<Order>) {
    if controls.just_pressed(Control::Pause) {
        pace.is_paused = !pace.is_paused;
    }
    if controls.just_pressed(Control::StepTurn) {
        pace.is_paused = true;
        orders.write(Order(Action::PassTurn));
    }
    for (speed, ..) in Speed::ALL.into_iter().filter(|&(.., control)| controls.just_pressed(control)) {
        pace.run_at(speed);
    }
}

/// Drops time that does not fit the budget, so that a large world slows the game and not the frame rate.
fn pass_time(world: &mut World, mut part_second: Local<f64>) {
    let (frame, started) = (world.resource::<Time>().delta(), Instant::now());
    let step_seconds = world.resource::<Library>().content.time.town_step_seconds.get();
    let owed = *part_second + world.resource::<Pace>().speed.rate(step_seconds) * frame.as_secs_f64();
    *part_second = owed.fract();

    let (budget, mut seconds) = ((frame / 2).clamp(BUDGET.0, BUDGET.1), owed as u64);
    while seconds > 0 && started.elapsed() < budget {
        let part = seconds.min(SECONDS_PER_DAY.into());
        let before = world.resource::<Clock>().turn();
        pass(world, Action::PassSeconds(part as u32));
        seconds -= part;
        if calls_for_a_pause(world, before) {
            world.resource_mut::<Pace>().is_paused = true;
            break;
        }
    }
    if **world.resource::<State<Viewpoint>>() == Viewpoint::Thief {
        burgage_sim::catch_up(world);
    }
    world.write_message(RequestRedraw);
}

/// Whether anything that the watcher wants to stop for has happened since a turn.
fn calls_for_a_pause(world: &World, since: u32) -> bool {
    let Some(current) = world.get_resource::<CurrentGame>() else { return false };
    let (alerts, game) = (&world.resource::<Preferences>().alerts, current.game.id);
    **world.resource::<State<Viewpoint>>() == Viewpoint::Watcher
        && world.resource::<History>().from(since + 1).iter().any(|event| alerts.pauses(game, event))
}
