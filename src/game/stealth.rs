//! Copies out of the simulation the character's exposure, and what the guards nearby can see.

use burgage_sim::{Alert, Closeness, Exposure, GuardView, Sight};

use super::Acted;
use crate::{
    prelude::*,
    screen::{GameEnded, Phase, Screen},
};

/// Guards further than this from the character, in tiles, are left out.
const RANGE: i32 = 48;
/// A trespasser stops walking when a guard comes this near, in tiles.
const TOO_NEAR: i32 = 7;

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_exists_and_changed::<Sight>.or_else(on_message::<Acted>);
    let is_stale = in_state(Screen::Game).and_then(has_changed);
    app.add_systems(GameEnded, |mut commands: Commands| commands.remove_resource::<Stealth>())
        .add_systems(Update, read_stealth.in_set(Phase::Request).run_if(is_stale));
}

/// Updated after each action. Absent without a character.
#[derive(Resource)]
pub(crate) struct Stealth {
    pub(crate) exposure: Exposure,
    here: Spot,
    pub(crate) guards: Vec<GuardSight>,
    /// Where something that is worth taking is in sight.
    pub(crate) glints: Vec<Spot>,
}

impl Stealth {
    /// The highest alert among the noticed guards who are not calm, or are near a trespassing character.
    pub(crate) fn threat(&self) -> Option<Alert> {
        let here = self.here;
        let is_near = |at: Spot| {
            self.exposure.is_trespassing && at.floor == here.floor && at.steps_to(here) <= TOO_NEAR
        };
        let noticed = self.guards.iter().map(|it| &it.guard).filter(|guard| guard.is_noticed);
        noticed.filter(|guard| guard.alert > Alert::Calm || is_near(guard.at)).map(|guard| guard.alert).max()
    }
}

pub(crate) struct GuardSight {
    pub(crate) guard: GuardView,
    /// The tiles on which the guard would see the character.
    pub(crate) gaze: Vec<(Tile, Closeness)>,
    /// The further tiles that he will see after his next move.
    pub(crate) coming: Vec<Tile>,
}

fn read_stealth(world: &mut World) {
    let Some(exposure) = burgage_sim::exposure(world) else {
        return drop(world.remove_resource::<Stealth>());
    };
    let here = world.resource::<Character>().at();
    let near = burgage_sim::guards(world).into_iter().filter(|guard| guard.at.steps_to(here) <= RANGE);
    let guards = near.map(|guard| guard_sight(world, guard)).collect();
    world.insert_resource(Stealth { exposure, here, guards, glints: burgage_sim::glints(world) });
    // Peeking lifts a roof, which takes another frame.
    world.write_message(RequestRedraw);
}

fn guard_sight(world: &mut World, guard: GuardView) -> GuardSight {
    let gaze_from = |at: Spot, facing| {
        let is_looking = guard.is_tracked && at.floor == guard.at.floor && guard.alert != Alert::Stunned;
        if is_looking {
            burgage_sim::watched_tiles(world, guard.role, (at, facing).into())
        } else {
            Vec::new()
        }
    };
    let gaze = gaze_from(guard.at, guard.facing);
    let next = guard.next.first().map(|beat| gaze_from(beat.at, beat.facing)).unwrap_or_default();
    let coming =
        next.into_iter().map(|(tile, _)| tile).filter(|tile| gaze.iter().all(|(seen, _)| seen != tile));
    GuardSight { coming: coming.collect(), gaze, guard }
}
