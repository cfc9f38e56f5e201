//! A guard's way from one spot to another, and the moves that walk it.

use burgage_grid::{Area, Dir, Spot, Tile};
use pathfinding::prelude::astar;

use super::Beat;
use crate::{
    ground::{Ground, Keys},
    things::can_reach,
};

/// The tiles that a guard in a hurry thinks through before he gives a spot up as out of reach.
const PATIENCE: usize = 1500;
/// How far outside the rectangle of its ends such a way may lead: enough to round a compound's house.
const DETOUR: i32 = 20;
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    On,
    WithinReach,
}

/// A way with both of its ends, found with bounded work. Guards have every key.
pub(super) fn errand(ground: &mut Ground, from: Spot, to: Spot, arrival: Arrival) -> Option<Vec<Spot>> {
    let (within, mut patience) = (Area::spanning(from.tile, to.tile).grown(DETOUR), PATIENCE);
    let mut ends = vec![to];
    if arrival == Arrival::WithinReach {
        ends.extend(Dir::ALL.map(|dir| to.step(dir)).into_iter().filter(|&end| can_reach(ground, end, to)));
    }
    find(ground, from, to.tile, &ends, |_, spot| {
        patience = patience.saturating_sub(1);
        patience > 0 && within.contains(spot.tile)
    })
}

/// A shortest way that goes on only from spots that are `allowed`.
pub(super) fn find(
    ground: &mut Ground,
    from: Spot,
    heading_for: Tile,
    ends: &[Spot],
    mut allowed: impl FnMut(&mut Ground, Spot) -> bool,
) -> Option<Vec<Spot>> {
    let steps = |&here: &Spot| {
        let cost = move |next| {
            (next, if here.towards(next).is_some_and(Dir::is_diagonal) { DIAGONAL } else { STRAIGHT })
        };
        allowed(ground, here).then(|| ground.moves(here, Keys::All)).into_iter().flatten().map(cost)
    };
    let estimate = |here: &Spot| {
        let (dx, dy) = ((here.tile.x - heading_for.x).abs(), (here.tile.y - heading_for.y).abs());
        STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
    };
    astar(&from, steps, estimate, |here| ends.contains(here)).map(|(way, _)| way)
}

/// The moves after the first spot of a way. He always faces where he goes next, and at the end as he is told.
pub(super) fn walking(way: &[Spot], at_last: Dir) -> Vec<Beat> {
    let mut beats = Vec::new();
    let mut ahead: Option<Beat> = None;
    for &at in way.iter().skip(1).rev() {
        let facing = ahead.map_or(at_last, |next| at.towards(next.at).unwrap_or(next.facing));
        ahead = Some(Beat { at, facing });
        beats.extend(ahead);
    }
    beats.reverse();
    beats
}

/// Standing still, and looking so many eighths of a circle aside at each move.
pub(super) fn glancing(at: Spot, facing: Dir, turns: &[i32]) -> impl Iterator<Item = Beat> {
    turns.iter().map(move |&turn| Beat { at, facing: facing.turned(turn) })
}

/// The nearest of the eight directions to the true one.
pub(super) fn bearing(from: Spot, to: Spot) -> Option<Dir> {
    let (dx, dy) = (to.tile.x - from.tile.x, to.tile.y - from.tile.y);
    let counts = |part: i32, other: i32| if 5 * part.abs() < 2 * other.abs() { 0 } else { part };
    Dir::towards(counts(dx, dy), counts(dy, dx))
}
