//! The time that the map is drawn at, which can differ from the game's clock.
//!
//! At walking pace it is the game's clock, smoothed. At higher speeds people keep walking at normal
//! speed, since they would otherwise blur. From days a second up it is always day, or nights would flicker.

use burgage_sim::SECONDS_PER_DAY;

use crate::{
    game::{Pace, Speed},
    library::Library,
    prelude::*,
    screen::{InitGameResource, Phase, Screen},
    viewpoint::Played,
};

/// A gap of more days than this is skipped instead of smoothed.
const LONGEST_EASE: f64 = 0.02;
/// The seconds that the light takes to change when the speed does.
const DUSK: f32 = 1.2;
/// The parts of the day that repeat at higher speeds, and the darkness from which the second does.
const DAYTIME: std::ops::Range<f64> = 7.5 / 24.0..19.5 / 24.0;
const NIGHTTIME: std::ops::Range<f64> = 1.0 / 24.0..3.0 / 24.0;
const DARK: f32 = 0.8;
/// The seconds for which the streets keep to one day, and so to its market or feast, at higher speeds.
const ONE_DAY: f32 = 20.0;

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
    /// Whether time passes by itself.
    pub(super) is_running: bool,
    /// Whether the hour is shown, and night falls with it.
    pub(crate) shows_hour: bool,
    day_shown_for: f32,
    /// From 0 by day to 1.
    darkness: f32,
}

impl SceneClock {
    /// `streets` as real seconds at walking pace, for animations.
    pub(super) fn seconds_of_walking(&self, content: &Content) -> f64 {
        let step = f64::from(content.time.town_step_seconds.get()) / f64::from(SECONDS_PER_DAY);
        self.streets.fract() / step / f64::from(Pace::STEPS_A_SECOND)
    }

    /// 1 from about six in the morning to seven in the evening, and 0 at night.
    pub(super) fn daylight(&self) -> f32 {
        1.0 - self.darkness
    }
}

fn advance(
    clock: Res<Clock>,
    pace: Res<Pace>,
    library: Res<Library>,
    played: Played,
    time: Res<Time>,
    mut scene: ResMut<SceneClock>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    scene.is_running = !pace.is_paused;
    let follows_in_pause = scene.follows_clock || played.is_some();
    scene.follows_clock = if pace.is_paused { follows_in_pause } else { pace.speed == Speed::Walking };
    let steps = f64::from(Pace::STEPS_A_SECOND * time.delta_secs());
    let walked = steps * f64::from(library.content.time.town_step_seconds.get()) / f64::from(SECONDS_PER_DAY);
    let gap = clock.days() - scene.streets;
    if !scene.follows_clock {
        // At half speed, townsfolk appear to stroll.
        scene.streets += if pace.is_paused { 0.0 } else { walked / 2.0 };
        let hours = if scene.darkness > DARK { NIGHTTIME } else { DAYTIME };
        if !hours.contains(&scene.streets.fract()) {
            scene.streets = scene.streets.floor() + hours.start;
        }
        scene.day_shown_for += time.delta_secs();
        if pace.is_paused || scene.shows_hour || scene.day_shown_for > ONE_DAY {
            (scene.streets, scene.day_shown_for) = (f64::from(clock.turn()) + scene.streets.fract(), 0.0);
        }
    } else if (0.0..LONGEST_EASE).contains(&gap) && gap > walked {
        scene.streets += walked.max(gap * steps.min(1.0));
        redraw.write(RequestRedraw);
    } else {
        scene.streets = clock.days();
    }
    scene.journeys = if scene.follows_clock { scene.streets } else { clock.days() };
    scene.shows_hour =
        scene.follows_clock || if pace.is_paused { scene.shows_hour } else { pace.speed == Speed::Hours };
    let darkness = if scene.shows_hour { 1.0 - burgage_sim::daylight(scene.journeys) } else { 0.0 };
    // A character's own waiting and travelling take no time on screen.
    let most = if played.is_some() && pace.is_paused { 1.0 } else { time.delta_secs() / DUSK };
    scene.darkness += (darkness - scene.darkness).clamp(-most, most);
    if (scene.darkness - darkness).abs() > 1e-3 {
        redraw.write(RequestRedraw);
    } else {
        scene.darkness = darkness;
    }
}
