//! The moment that the map shows, which is not always the game's.
//!
//! At walking pace, and while a character walks, it is the game's clock made smooth. Any faster, and
//! people would be a blur and nights a flicker: then the streets keep walking pace, in daylight.

use bevy::{prelude::*, window::RequestRedraw};
use burgage_content::Content;
use burgage_sim::{Character, Clock, SECONDS_PER_DAY};

use crate::{
    game::{Pace, Speed},
    library::Library,
    screen::{Phase, Screen},
};

/// A gap of more days than this is jumped, not eased over.
const LONGEST_EASE: f64 = 0.02;
/// The part of a day that the streets go through, over and over, while the game hurries.
const DAYTIME: std::ops::Range<f64> = 7.5 / 24.0..19.5 / 24.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SceneClock>()
        .add_systems(OnExit(Screen::Game), |mut scene: ResMut<SceneClock>| *scene = default())
        .add_systems(Update, advance.in_set(Phase::Read).run_if(in_state(Screen::Game)));
}

/// Both moments are in days.
#[derive(Resource, Default)]
pub(crate) struct SceneClock {
    streets: f64,
    journeys: f64,
    is_true: bool,
}

impl SceneClock {
    /// The moment for people in the streets.
    pub(super) fn streets(&self) -> f64 {
        self.streets
    }

    /// The same moment, as the seconds on the wall that it would take to get there at walking pace.
    pub(super) fn seconds_of_walking(&self, content: &Content) -> f64 {
        let step = f64::from(content.time.town_step_seconds.get()) / f64::from(SECONDS_PER_DAY);
        self.streets / step / f64::from(Pace::STEPS_A_SECOND)
    }

    /// The moment for carts and ships, which are always where the game has them.
    pub(crate) fn journeys(&self) -> f64 {
        self.journeys
    }

    /// Whether the streets show the game's own hour.
    pub(crate) fn is_true(&self) -> bool {
        self.is_true
    }

    /// 1 from about six in the morning to seven in the evening, and 0 at night.
    pub(super) fn daylight(&self) -> f32 {
        if self.is_true { burgage_sim::daylight(self.streets) } else { 1.0 }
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
    scene.is_true =
        if pace.is_paused { scene.is_true || character.is_some() } else { pace.speed == Speed::Walking };
    let steps = f64::from(Pace::STEPS_A_SECOND * time.delta_secs());
    let walked = steps * f64::from(library.content.time.town_step_seconds.get()) / f64::from(SECONDS_PER_DAY);
    let gap = clock.days() - scene.streets;
    if !scene.is_true {
        // Half of walking pace reads as a stroll.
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
    scene.journeys = if scene.is_true { scene.streets } else { clock.days() };
}
