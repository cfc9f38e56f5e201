//! The stealth display: guards' fields of view and routes, noise, and the character's exposure.

mod gauge;
mod glints;
mod guards;
mod noise;
mod throwing;

use crate::{
    game::{Replay, Stealth},
    prelude::*,
    view::Lens,
    viewpoint::Played,
};

/// Below this zoom, in points a tile, none of it is drawn on the map.
const LEAST_ZOOM: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((gauge::plugin, glints::plugin, guards::plugin, noise::plugin, throwing::plugin));
}

/// A run condition for everything that is drawn from [`Stealth`].
fn shows_stealth(stealth: Option<Res<Stealth>>, played: Played, replay: Option<Res<Replay>>) -> bool {
    stealth.is_some() && played.is_some() && replay.is_none()
}

fn offset(dir: Dir) -> Vec2 {
    IVec2::from(dir.offset()).as_vec2()
}

/// The sides of a tile that lie on the outline of a patch of tiles.
fn edges(lens: &Lens, tile: Tile, holds: impl Fn(Tile) -> bool) -> impl Iterator<Item = [egui::Pos2; 2]> {
    let open = Dir::CARDINAL.into_iter().filter(move |&side| !holds(tile.step(side)));
    open.map(move |side| [-1, 1].map(|turn| lens.to_screen(tile.centre() + 0.5 * offset(side.turned(turn)))))
}
