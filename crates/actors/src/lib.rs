//! What everybody who moves step by step shares: components, tiles, paths, light, sight and hearing.
//!
//! Higher layers spawn the actors, and add their systems to the sets of [`Step`].

mod actor;
mod defences;
mod figure;
mod hearing;
mod light;
mod paths;
mod prelude;
mod state;
mod step;
mod things;
mod tile_map;
mod vision;

use bevy_app::{App, Plugin};

pub use self::{
    actor::{Detain, KnockOut, Path, Pose, Position, each},
    defences::{Defences, clear_near, encloses, is_walled},
    figure::{Dress, Figure},
    hearing::{Ears, Listener, Noise, NoiseKind, Noises, make_noise, take_noises_to_draw, walls_between},
    light::{
        Brightness, Douse, Doused, Lamp, LampSurveyor, Lantern, Light, Lighting, Lightmap, Lights, Nearby,
        daylight, is_doused,
    },
    paths::{STRAIGHT, find_path},
    state::ActorsState,
    step::{Moment, Step, StepSet, is_jump, run_step},
    things::{Taken, ThingId},
    tile_map::{Keys, TileMap, can_reach, is_clear, is_door_open, is_unlocked, sources, tile_map},
    vision::{Closeness, Gaze, longest_range},
};
use self::{light::put_out_flame, tile_map::release_towns};

/// Adds the [`Step`] schedule.
pub struct ActorsPlugin;

impl Plugin for ActorsPlugin {
    fn build(&self, app: &mut App) {
        app.add_schedule(step::schedule()).add_observer(release_towns).add_observer(put_out_flame);
        ActorsState::default().install(app.world_mut());
    }
}
