//! The stealth display: guards' fields of view and routes, noise, and the character's exposure.

mod gauge;
mod guards;
mod noise;
mod throwing;

use crate::{
    game::{Replay, Stealth},
    prelude::*,
};

/// Below this zoom, in points a tile, none of it is drawn on the map.
const LEAST_ZOOM: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((gauge::plugin, guards::plugin, noise::plugin, throwing::plugin));
}

/// A run condition for everything that is drawn from [`Stealth`].
fn shows_stealth(
    stealth: Option<Res<Stealth>>,
    character: Option<Res<Character>>,
    replay: Option<Res<Replay>>,
) -> bool {
    stealth.is_some() && character.is_some() && replay.is_none()
}
