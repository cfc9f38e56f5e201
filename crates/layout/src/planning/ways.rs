//! Finds a way round obstacles, as a few straight legs.

use pathfinding::prelude::astar;

use crate::{prelude::*, stretch::line};

/// The longest straight leg that is tried, in steps.
const LONGEST_LEG: usize = 60;

/// The corners of a cheap way from a tile to any that `is_goal`, with both ends. No step costs less than one.
///
/// `nearest` gives the fewest steps that could be left.
pub(super) fn find(
    from: Tile,
    is_goal: impl Fn(Tile) -> bool,
    nearest: impl Fn(Tile) -> u32,
    cost: impl Fn(Tile) -> Option<u32>,
) -> Option<Vec<Tile>> {
    let steps = |tile: &Tile| tile.neighbours4().map(|next| Some((next, cost(next)?))).into_iter().flatten();
    let (way, _) = astar(&from, steps, |&tile| nearest(tile), |&tile| is_goal(tile))?;
    let price = |tiles: &mut dyn Iterator<Item = Tile>| tiles.skip(1).map(&cost).sum::<Option<u32>>();
    let (mut corners, mut rest) = (vec![from], &way[..]);
    while rest.len() > 1 {
        let is_as_good = |&end: &usize| {
            let walked = price(&mut rest[..=end].iter().copied()).unwrap_or_default();
            price(&mut line(rest[0], rest[end])).is_some_and(|straight| straight <= walked + walked / 8)
        };
        let end = (1..rest.len().min(LONGEST_LEG)).rev().find(is_as_good).unwrap_or(1);
        corners.push(rest[end]);
        rest = &rest[end..];
    }
    Some(corners)
}

/// As [`find`], to one tile. It goes straight if no step of that costs more than `bearable` on average.
pub(super) fn between(
    from: Tile,
    to: Tile,
    bearable: f32,
    cost: impl Fn(Tile) -> Option<u32>,
) -> Option<Vec<Tile>> {
    let steps = |tile: Tile| tile.x.abs_diff(to.x) + tile.y.abs_diff(to.y);
    match line(from, to).map(&cost).sum::<Option<u32>>() {
        Some(price) if price as f32 <= bearable * (steps(from) + 1) as f32 => Some(vec![from, to]),
        _ => find(from, |tile| tile == to, steps, cost),
    }
}
