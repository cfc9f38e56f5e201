//! The one pathfinder. Each kind of actor gives it their own moves.

use pathfinding::prelude::astar;

use crate::{
    prelude::*,
    tile_map::{Keys, TileMap},
};

/// What a move costs.
pub const STRAIGHT: i32 = 10;
pub(crate) const DIAGONAL: i32 = 14;
/// What a known trap adds to that.
const SHUNNED: i32 = 400 * STRAIGHT;
/// How far outside the rectangle of its ends a plain way may lead, in tiles.
const DETOUR: i32 = 48;

/// A cheapest path, with both of its ends.
///
/// `onward` gives the moves from a spot, each with what it costs besides its length. The search heads for the
/// tiles within `near` of `goal`, and stops at the first spot that `has_arrived`.
pub fn find_path<Moves: IntoIterator<Item = (Spot, i32)>>(
    from: Spot,
    (goal, near): (Tile, i32),
    mut onward: impl FnMut(Spot) -> Moves,
    has_arrived: impl FnMut(&Spot) -> bool,
) -> Option<Vec<Spot>> {
    let priced = |&here: &Spot| {
        let length =
            move |next| if here.towards(next).is_some_and(Dir::is_diagonal) { DIAGONAL } else { STRAIGHT };
        onward(here).into_iter().map(move |(next, extra)| (next, length(next) + extra))
    };
    let least_cost = |here: &Spot| {
        let [dx, dy] = [here.tile.x - goal.x, here.tile.y - goal.y].map(|d| (d.abs() - near).max(0));
        STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
    };
    astar(&from, priced, least_cost, has_arrived).map(|(path, _)| path)
}

impl TileMap {
    /// A shortest way on foot, with both of its ends.
    pub fn find_way(&self, from: Spot, to: Spot, keys: Keys) -> Option<Vec<Spot>> {
        self.admits(to, keys).then(|| self.find_way_near(from, to, 0, keys))?
    }

    /// The same, to within so many tiles of a spot, on its floor.
    pub fn find_way_near(&self, from: Spot, to: Spot, near: i32, keys: Keys) -> Option<Vec<Spot>> {
        let within = Area::spanning(from.tile, to.tile).grown(DETOUR);
        let onward = |here| {
            let moves = self.moves(here, keys).filter(move |next| within.contains(next.tile));
            moves.map(|next| (next, if self.doors.shunned.contains(&next) { SHUNNED } else { 0 }))
        };
        find_path(from, (to.tile, near), onward, |here| {
            here.floor == to.floor && here.tile.steps_to(to.tile) <= near
        })
    }
}
