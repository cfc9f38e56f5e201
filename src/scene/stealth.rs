//! What a thief needs to see: the guards' eyes and intentions, noise, and their own exposure.

mod gauge;
mod guards;
mod noise;
mod throwing;

use bevy::{prelude::*, window::RequestRedraw};
use burgage_grid::{Spot, Tile};
use burgage_sim::{Alert, Character, Closeness, Exposure, GuardView, Sight};

use crate::{
    game::{Acted, Replay},
    screen::{Phase, Screen},
};

/// Below this zoom, in points a tile, none of it is drawn on the map.
const LEAST_ZOOM: f32 = 6.0;
/// Guards further than this from the character, in tiles, are not marked.
const RANGE: i32 = 48;
/// A trespasser stops walking when a guard comes this near, in tiles.
const TOO_NEAR: i32 = 7;

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_exists_and_changed::<Sight>.or_else(on_message::<Acted>);
    app.add_plugins((gauge::plugin, guards::plugin, noise::plugin, throwing::plugin))
        .add_systems(OnExit(Screen::Game), |mut commands: Commands| commands.remove_resource::<Prowl>())
        .add_systems(
            Update,
            read_prowl.in_set(Phase::Request).run_if(in_state(Screen::Game).and_then(has_changed)),
        );
}

/// A run condition for everything that is drawn from [`Prowl`].
fn is_prowling(
    prowl: Option<Res<Prowl>>,
    character: Option<Res<Character>>,
    replay: Option<Res<Replay>>,
) -> bool {
    prowl.is_some() && character.is_some() && replay.is_none()
}

/// Copied out of the simulation after each action.
#[derive(Resource)]
pub(crate) struct Prowl {
    exposure: Exposure,
    here: Spot,
    guards: Vec<Watcher>,
}

impl Prowl {
    pub(crate) fn peeking(&self) -> Option<Spot> {
        self.exposure.peeking
    }

    pub(crate) fn is_sneaking(&self) -> bool {
        self.exposure.is_sneaking
    }

    /// The most roused of the guards whom the character sees or hears, if any is roused or near a trespasser.
    pub(crate) fn unease(&self) -> Option<Alert> {
        let here = self.here;
        let is_near = |at: Spot| {
            self.exposure.is_trespassing && at.floor == here.floor && at.steps_to(here) <= TOO_NEAR
        };
        let noticed = self.guards.iter().map(|it| &it.guard).filter(|guard| guard.is_noticed);
        noticed.filter(|guard| guard.alert > Alert::Calm || is_near(guard.at)).map(|guard| guard.alert).max()
    }
}

struct Watcher {
    guard: GuardView,
    /// Where the character would be seen.
    gaze: Vec<(Tile, Closeness)>,
    /// What his next move will add to that.
    coming: Vec<Tile>,
}

fn read_prowl(world: &mut World) {
    let Some(exposure) = burgage_sim::exposure(world) else { return drop(world.remove_resource::<Prowl>()) };
    let here = world.resource::<Character>().at();
    let near = burgage_sim::guards(world).into_iter().filter(|guard| guard.at.steps_to(here) <= RANGE);
    let guards = near.map(|guard| watcher(world, guard)).collect();
    world.insert_resource(Prowl { exposure, here, guards });
    // A peek lifts a roof in the next frame.
    world.write_message(RequestRedraw);
}

fn watcher(world: &mut World, guard: GuardView) -> Watcher {
    let mut gaze_from = |at: Spot, facing| {
        let is_looking = at.floor == guard.at.floor && guard.alert != Alert::Stunned;
        if is_looking { burgage_sim::gaze(world, at, facing) } else { Vec::new() }
    };
    let gaze = gaze_from(guard.at, guard.facing);
    let next = guard.next.first().map(|beat| gaze_from(beat.at, beat.facing)).unwrap_or_default();
    let coming =
        next.into_iter().map(|(tile, _)| tile).filter(|tile| gaze.iter().all(|(seen, _)| seen != tile));
    Watcher { coming: coming.collect(), gaze, guard }
}
