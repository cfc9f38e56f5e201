//! The time that the map is drawn at, which can differ from the game's clock.
//!
//! At walking pace it is the game's clock, smoothed. At higher speeds people keep walking at normal
//! speed and it is always day, since they would otherwise blur and nights would flicker.

use burgage_sim::SECONDS_PER_DAY;

use crate::{
    game::{Pace, Speed},
    library::Library,
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
};

/// A gap of more days than this is skipped instead of smoothed.
const LONGEST_EASE: f64 = 0.02;
/// The part of the day that repeats at higher speeds.
const DAYTIME: std::ops::Range<f64> = 7.5 / 24.0..19.5 / 24.0;

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<SceneClock>()
        .add_systems(Update, advance.in_set(Phase::Read).run_if(in_state(Screen::Game)));
}

/// Times are in days.
#[derive(Resource, Default)]
pub(crate) struct SceneClock {
    /// The time for townsfolk.
    pub(super) streets: f64,
    /// The time for carts and ships, which always follows the game's clock.
    pub(super) journeys: f64,
    /// Whether `streets` follows the game's clock.
    pub(crate) follows_clock: bool,
}

impl SceneClock {
    /// `streets` as real seconds at walking pace, for animations.
    pub(super) fn seconds_of_walking(&self, content: &Content) -> f64 {
        let step = f64::from(content.time.town_step_seconds.get()) / f64::from(SECONDS_PER_DAY);
        self.streets / step / f64::from(Pace::STEPS_A_SECOND)
    }

    /// 1 from about six in the morning to seven in the evening, and 0 at night.
    pub(super) fn daylight(&self) -> f32 {
        if self.follows_clock { burgage_sim::daylight(self.streets) } else { 1.0 }
    }
}

fn advance(
    clock: Res<Clock>,
    pace: Res<Pace>,
    library: Res<Library>,
    character: Option<Res<Character>>,
    time: Res<Time>,
    mut scene: ResMut<SceneClock>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let follows_in_pause = scene.follows_clock || character.is_some();
    scene.follows_clock = if pace.is_paused { follows_in_pause } else { pace.speed == Speed::Walking };
    let steps = f64::from(Pace::STEPS_A_SECOND * time.delta_secs());
    let walked = steps * f64::from(library.content.time.town_step_seconds.get()) / f64::from(SECONDS_PER_DAY);
    let gap = clock.days() - scene.streets;
    if !scene.follows_clock {
        // At half speed, townsfolk appear to stroll.
        scene.streets += if pace.is_paused { 0.0 } else { walked / 2.0 };
        if !DAYTIME.contains(&scene.streets.fract()) {
            scene.streets = scene.streets.floor() + DAYTIME.start;
        }
    } else if (0.0..LONGEST_EASE).contains(&gap) && gap > walked {
        scene.streets += walked.max(gap * steps.min(1.0));
        redraw.write(RequestRedraw);
    } else {
        scene.streets = clock.days();
    }
    scene.journeys = if scene.follows_clock { scene.streets } else { clock.days() };
}
