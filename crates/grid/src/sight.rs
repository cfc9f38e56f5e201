//! What can be seen from a tile, by symmetric shadowcasting in whole numbers.

use crate::{Area, Coord, Dir, Grid, Tile};

/// A ray from the eye, as a ratio of sideways to forward distance.
#[derive(Clone, Copy)]
struct Ray {
    across: i32,
    ahead: i32,
}

/// Marks the tiles in sight within a circle, the walls that end it included. The eye's own tile never blocks.
///
/// Between two open tiles, sight is mutual.
pub fn field_of_view(from: Tile, reach: i32, mut blocks: impl FnMut(Tile) -> bool) -> Grid<Tile, bool> {
    let mut seen = Grid::filled(Area::around(from, reach.max(0)), false);
    seen[from] = true;
    let mut wedges = Vec::new();
    for (dx, dy) in Dir::CARDINAL.map(Dir::offset) {
        wedges.push((1, Ray { across: -1, ahead: 1 }, Ray { across: 1, ahead: 1 }));
        while let Some((row, mut left, right)) = wedges.pop() {
            if row > reach {
                continue;
            }
            let first = (2 * row * left.across + left.ahead).div_euclid(2 * left.ahead);
            let last = -(right.ahead - 2 * row * right.across).div_euclid(2 * right.ahead);
            let mut was_wall = None;
            for column in first..=last {
                let tile = from.offset(dx * row - dy * column, dy * row + dx * column);
                let (is_wall, edge) = (blocks(tile), Ray { across: 2 * column - 1, ahead: 2 * row });
                let holds_centre =
                    column * left.ahead >= row * left.across && column * right.ahead <= row * right.across;
                seen[tile] |= (is_wall || holds_centre) && row * row + column * column <= reach * (reach + 1);
                match (was_wall.replace(is_wall), is_wall) {
                    (Some(true), false) => left = edge,
                    (Some(false), true) => wedges.push((row + 1, left, edge)),
                    _ => {}
                }
            }
            if was_wall == Some(false) {
                wedges.push((row + 1, left, right));
            }
        }
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn sight_between_open_tiles_is_mutual() {
        for seed in (0..10).map(|n| Seed::from_text("pillars").with(n)) {
            let eye = Tile::new(0, 0);
            let blocks = |tile: Tile| tile != eye && seed.at(tile).unit() < 0.2;
            for (tile, &is_seen) in field_of_view(eye, 7, blocks).iter().filter(|(tile, _)| !blocks(*tile)) {
                assert_eq!(field_of_view(tile, 7, blocks)[eye], is_seen, "{tile:?}");
            }
        }
    }

    #[test]
    fn all_of_a_room_and_its_walls_is_seen_and_nothing_beyond() {
        let room = Area::new(Tile::new(-2, -1), 6, 4);
        for eye in room.iter() {
            for (tile, &is_seen) in field_of_view(eye, 10, |tile| !room.contains(tile)).iter() {
                assert_eq!(is_seen, room.grown(1).contains(tile), "{tile:?} from {eye:?}");
            }
        }
    }
}
