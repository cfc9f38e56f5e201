//! The outline of a region of tiles.

use crate::prelude::*;

/// Clockwise, with a vertex at each turn. A vertex is the north-west corner of the tile that names it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Polygon(pub Vec<Tile>);

impl Polygon {
    /// Walks round a connected region, from the first of its tiles in reading order.
    pub(crate) fn trace(first: Tile, is_inside: impl Fn(Tile) -> bool) -> Self {
        let (mut vertices, mut corner, mut heading) = (vec![first], first.step(Dir::East), Dir::East);
        while corner != first {
            let ahead = |side: i32| {
                let (dx, dy) = heading.turned(side).offset();
                is_inside(corner.offset(dx.min(0), dy.min(0)))
            };
            let turn = match (ahead(-1), ahead(1)) {
                (_, false) => 2,
                (true, true) => -2,
                (false, true) => 0,
            };
            if turn != 0 {
                vertices.push(corner);
                heading = heading.turned(turn);
            }
            corner = corner.step(heading);
        }
        Self(vertices)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        let edges = self.0.iter().zip(self.0.iter().cycle().skip(1));
        edges.filter(|(from, to)| from.x > tile.x && (from.y > tile.y) != (to.y > tile.y)).count() % 2 == 1
    }
}
