//! A guard's way from one spot to another, and the moves that walk it.

use burgage_actors::find_path;

use crate::prelude::*;

/// The tiles that a guard in a hurry thinks through before he gives a spot up as out of reach.
const PATIENCE: usize = 1500;
/// How far outside the rectangle of its ends such a way may lead: enough to round a compound's house.
const DETOUR: i32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    On,
    WithinReach,
}

/// A way with both of its ends, found with bounded work. Guards have every key.
pub(super) fn errand(tiles: &TileMap, from: Spot, to: Spot, arrival: Arrival) -> Option<Vec<Spot>> {
    let (within, mut patience) = (Area::spanning(from.tile, to.tile).grown(DETOUR), PATIENCE);
    let mut ends = vec![to];
    if arrival == Arrival::WithinReach {
        ends.extend(Dir::ALL.map(|dir| to.step(dir)).into_iter().filter(|&end| can_reach(tiles, end, to)));
    }
    find(tiles, from, to.tile, &ends, |spot| {
        patience = patience.saturating_sub(1);
        patience > 0 && within.contains(spot.tile)
    })
}

/// A shortest way that goes on only from spots that are `allowed`.
pub(super) fn find(
    tiles: &TileMap,
    from: Spot,
    heading_for: Tile,
    ends: &[Spot],
    mut allowed: impl FnMut(Spot) -> bool,
) -> Option<Vec<Spot>> {
    let onward = |here| {
        allowed(here).then(|| tiles.moves(here, Keys::All)).into_iter().flatten().map(|next| (next, 0))
    };
    find_path(from, (heading_for, 0), onward, |here| ends.contains(here))
}

/// The moves after the first spot of a way. He always faces where he goes next, and at the end as he is told.
pub(super) fn walking(way: &[Spot], at_last: Dir) -> Vec<Position> {
    let mut beats = Vec::new();
    let mut ahead: Option<Position> = None;
    for &at in way.iter().skip(1).rev() {
        let facing = ahead.map_or(at_last, |next| at.towards(next.at).unwrap_or(next.facing));
        ahead = Some(Position { at, facing });
        beats.extend(ahead);
    }
    beats.reverse();
    beats
}

/// Standing still, and looking so many eighths of a circle aside at each move.
pub(super) fn glancing(at: Spot, facing: Dir, turns: &[i32]) -> impl Iterator<Item = Position> {
    turns.iter().map(move |&turn| Position { at, facing: facing.turned(turn) })
}

/// The nearest of the eight directions to the true one.
pub(super) fn bearing(from: Spot, to: Spot) -> Option<Dir> {
    let (dx, dy) = (to.tile.x - from.tile.x, to.tile.y - from.tile.y);
    let counts = |part: i32, other: i32| if 5 * part.abs() < 2 * other.abs() { 0 } else { part };
    Dir::towards(counts(dx, dy), counts(dy, dx))
}
