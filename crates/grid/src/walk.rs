//! Movement in eight directions that never cuts a corner.

use crate::{Area, Coord, Dir, Grid};

/// Whether a step ends on open ground and, if diagonal, has open ground on both sides.
pub fn can_step<P: Coord>(from: P, dir: Dir, mut is_open: impl FnMut(P) -> bool) -> bool {
    is_open(from.step(dir))
        && (!dir.is_diagonal() || (is_open(from.step(dir.turned(-1))) && is_open(from.step(dir.turned(1)))))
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
    use std::collections::BTreeSet;

    use super::*;
    use crate::{Seed, Tile};

    #[test]
    fn a_flood_reaches_exactly_where_steps_lead() {
        let (start, area) = (Tile::new(0, 0), Area::around(Tile::new(0, 0), 6));
        for seed in (0..20).map(|n| Seed::from_text("maze").with(n)) {
            let is_open = |tile: Tile| area.contains(tile) && (tile == start || seed.at(tile).unit() > 0.35);
            let (mut walked, mut frontier) = (BTreeSet::from([start]), vec![start]);
            while let Some(here) = frontier.pop() {
                let steps = Dir::ALL.into_iter().filter(|&dir| can_step(here, dir, is_open));
                for next in steps.map(|dir| here.step(dir)).filter(|&next| walked.insert(next)) {
                    assert!(Area::spanning(here, next).iter().all(is_open), "a corner was cut");
                    frontier.push(next);
                }
            }
            assert!(flood(start, area, is_open).positions_of(true).collect::<BTreeSet<_>>() == walked);
        }
    }
}
