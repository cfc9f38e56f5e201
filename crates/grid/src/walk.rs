//! Movement in eight directions that never cuts a corner.

use pathfinding::prelude::astar;

use crate::{Area, Coord, Dir, Grid};

const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;

/// Whether a step ends on open ground and, if diagonal, has open ground on both sides.
pub fn can_step<P: Coord>(from: P, dir: Dir, mut is_open: impl FnMut(P) -> bool) -> bool {
    is_open(from.step(dir))
        && (!dir.is_diagonal() || (is_open(from.step(dir.turned(-1))) && is_open(from.step(dir.turned(1)))))
}

/// A shortest walk that stays inside `within`, with both of its ends.
pub fn find_walk<P: Coord>(
    from: P,
    to: P,
    within: Area<P>,
    mut is_open: impl FnMut(P) -> bool,
) -> Option<Vec<P>> {
    let mut is_open = |position| within.contains(position) && is_open(position);
    if !is_open(to) {
        return None;
    }
    let steps = |&here: &P| {
        let step = |dir: Dir| {
            let cost = if dir.is_diagonal() { DIAGONAL } else { STRAIGHT };
            can_step(here, dir, &mut is_open).then(|| (here.step(dir), cost))
        };
        Dir::ALL.map(step).into_iter().flatten()
    };
    let least_cost = |here: &P| {
        let ((x, y), (tx, ty)) = (here.xy(), to.xy());
        let (dx, dy) = ((x - tx).abs(), (y - ty).abs());
        STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
    };
    astar(&from, steps, least_cost, |&here| here == to).map(|(walk, _)| walk)
}

/// Marks everything that can be walked to from `start`.
///
/// A diagonal step needs both of its sides open, so four directions reach whatever eight do.
pub fn flood<P: Coord>(start: P, within: Area<P>, mut is_open: impl FnMut(P) -> bool) -> Grid<P, bool> {
    let mut reached = Grid::filled(within, false);
    let mut frontier = vec![start];
    while let Some(here) = frontier.pop() {
        if reached.get(here) == Some(&false) && is_open(here) {
            reached[here] = true;
            frontier.extend(here.neighbours4());
        }
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Seed, Tile};

    #[test]
    fn a_walk_exists_exactly_where_the_flood_reaches_and_cuts_no_corner() {
        let (start, area) = (Tile::new(0, 0), Area::around(Tile::new(0, 0), 6));
        for seed in (0..20).map(|n| Seed::from_text("maze").with(n)) {
            let is_open = |tile: Tile| tile == start || seed.at(tile).unit() > 0.35;
            for (goal, &reached) in flood(start, area, is_open).iter() {
                let walk = find_walk(start, goal, area, is_open);
                assert_eq!(walk.is_some(), reached);
                for pair in walk.unwrap_or_default().windows(2) {
                    assert_eq!(pair[0].steps_to(pair[1]), 1);
                    assert!(Area::spanning(pair[0], pair[1]).iter().all(is_open));
                }
            }
        }
    }
}
