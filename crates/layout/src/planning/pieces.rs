//! The 32 street pieces that noise chooses between.

use crate::prelude::*;

/// The weight of each point of the five-point cross. The centre's is one.
pub(super) const ARM_WEIGHTS: [(Dir, usize); 4] =
    [(Dir::North, 2), (Dir::East, 4), (Dir::South, 8), (Dir::West, 16)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Figure {
    Blank,
    /// A centre that no street leads to.
    Spot,
    End,
    Straight,
    Corner,
    Tee,
    Cross,
}

/// A figure, and its quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece(pub Figure, u8);

const BLANK: Piece = Piece(Figure::Blank, 0);

/// Indexed by the sum of the weights where noise is true.
#[rustfmt::skip]
pub(super) const PIECES: [Piece; 32] = [
    BLANK, Piece(Figure::Spot, 0),     BLANK, Piece(Figure::End, 0),
    BLANK, Piece(Figure::End, 1),      BLANK, Piece(Figure::Corner, 0),
    BLANK, Piece(Figure::End, 2),      BLANK, Piece(Figure::Straight, 0),
    BLANK, Piece(Figure::Corner, 1),   BLANK, Piece(Figure::Tee, 0),
    BLANK, Piece(Figure::End, 3),      BLANK, Piece(Figure::Corner, 3),
    BLANK, Piece(Figure::Straight, 1), BLANK, Piece(Figure::Tee, 3),
    BLANK, Piece(Figure::Corner, 2),   BLANK, Piece(Figure::Tee, 2),
    BLANK, Piece(Figure::Tee, 1),      BLANK, Piece(Figure::Cross, 0),
];

impl Piece {
    fn arms(self) -> impl Iterator<Item = Dir> {
        let unturned: &[Dir] = match self.0 {
            Figure::Blank | Figure::Spot => &[],
            Figure::End => &[Dir::North],
            Figure::Straight => &[Dir::North, Dir::South],
            Figure::Corner => &[Dir::North, Dir::East],
            Figure::Tee => &[Dir::North, Dir::East, Dir::South],
            Figure::Cross => &Dir::CARDINAL,
        };
        unturned.iter().map(move |arm| arm.turned(2 * i32::from(self.1)))
    }

    /// Its streets, as straight lines. Only a corner can be a diagonal.
    pub(super) fn segments(self, centre: Tile, side: i32, is_diagonal: bool) -> Vec<(Tile, Tile)> {
        let ends: Vec<_> = self.arms().map(|arm| edge(centre, side, arm)).collect();
        match ends[..] {
            [from, to] if self.0 == Figure::Corner && is_diagonal => vec![(from, to)],
            _ => ends.into_iter().map(|end| (centre, end)).collect(),
        }
    }
}

/// The middle of one edge of a piece, which the next piece shares.
pub(super) fn edge(centre: Tile, side: i32, arm: Dir) -> Tile {
    let reach = |sign: i32| if sign > 0 { side - side / 2 } else { sign * (side / 2) };
    centre.offset(reach(arm.offset().0), reach(arm.offset().1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stretch::line;

    #[test]
    fn each_of_the_32_pieces_joins_exactly_the_edges_that_its_sum_names() {
        let centre = Tile::new(3, -40);
        for (sum, piece) in PIECES.into_iter().enumerate() {
            for (side, is_diagonal) in [(12, false), (12, true), (13, false), (13, true)] {
                let segments = piece.segments(centre, side, is_diagonal);
                let tiles: Vec<_> = segments.into_iter().flat_map(|(from, to)| line(from, to)).collect();
                let start = tiles.first().copied().unwrap_or(centre);
                let joined = flood(start, Area::around(centre, side), |tile| tiles.contains(&tile));
                for (arm, weight) in ARM_WEIGHTS {
                    let is_wanted = sum % 2 == 1 && sum & weight != 0;
                    assert_eq!(joined[edge(centre, side, arm)], is_wanted, "piece {sum}, {arm:?}");
                }
                let is_corner = [7, 13, 19, 25].contains(&sum);
                assert_eq!(tiles.contains(&centre), sum % 2 == 1 && sum > 1 && !(is_corner && is_diagonal));
            }
        }
    }

    #[test]
    fn neighbouring_pieces_share_their_edges() {
        for (side, arm) in (10..=20).flat_map(|side| Dir::CARDINAL.map(|arm| (side, arm))) {
            let next = Tile::default().ahead(arm, side);
            assert_eq!(edge(Tile::default(), side, arm), edge(next, side, arm.opposite()));
        }
    }
}
