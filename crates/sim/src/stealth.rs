//! Light, guards, and the thief who slips between them. `docs/stealth.md` has the rules.

mod conduct;
mod gaze;
mod guard;
mod lamps;
mod law;
mod light;
mod muster;
mod noise;
mod offer;
mod premises;
mod rounds;
mod senses;
mod thief;
mod tricks;
mod view;
mod way;
mod witnesses;

use bevy_ecs::prelude::*;
pub use gaze::{Closeness, gaze};
pub use guard::{Alert, Beat, GuardId};
pub use lamps::prepare_light;
pub use light::{Brightness, Lamp, Light, Lightmap, daylight, is_doused, lamps_in, lightmap};
pub use muster::{Patrol, patrols};
pub use noise::{Noise, echoes};
pub use tricks::{Thieving, can_throw_at};
pub use view::{Exposure, GuardView, exposure, guards};

pub(crate) use self::{
    conduct::{detain, stun},
    gaze::is_watched,
    guard::{PACE, Watch, is_alarm},
    lamps::Lamps,
    law::{Arrest, arrest, is_wanted, pardon, permit},
    light::{douse, light_at},
    muster::is_private,
    noise::{Sounds, make_noise, noises},
    offer::{offer, offer_terms},
    thief::{Thief, hiding_place, is_hidden, is_sneaking, peeking, stand_up, tread},
    tricks::thieve,
    view::{guard_figures, pose},
};
#[cfg(test)]
pub(crate) use self::{
    gaze::can_see,
    guard::Guard,
    tricks::{Obstacle, tries_to_pick},
};
use crate::step::Moment;

/// The guards' part of a step. They move first, so what they then see is what the screen shows.
pub(crate) fn keep_watch(world: &mut World) {
    let is_jump = world.resource::<Moment>().is_jump;
    noise::let_ring(world);
    light::rekindle(world);
    if arrest(world).is_some() {
        return;
    }
    if is_jump && world.resource::<Watch>().is_chasing() {
        return law::seize(world, "You stand still for too long, and the guards run you down.");
    }
    muster::muster(world, is_jump);
    if is_jump {
        return;
    }
    match conduct::move_guards(world) {
        Some(capture) => law::seize(world, capture),
        None => senses::look_and_listen(world),
    }
}
