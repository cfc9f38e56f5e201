//! Rectangles of cells or tiles.

use serde::{Deserialize, Serialize};

use crate::{CHUNK_SIZE, Cell, Coord, Local, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Area<P> {
    /// The north-west corner.
    pub min: P,
    pub width: i32,
    pub height: i32,
}

impl<P: Coord> Area<P> {
    /// A negative side gives an empty area.
    #[inline]
    pub fn new(min: P, width: i32, height: i32) -> Self {
        Self { min, width: width.max(0), height: height.max(0) }
    }

    /// The square of side `2 * radius + 1`.
    #[inline]
    pub fn around(centre: P, radius: i32) -> Self {
        Self::new(centre, 1, 1).grown(radius)
    }

    /// The smallest area that holds both positions.
    pub fn spanning(a: P, b: P) -> Self {
        let ((ax, ay), (bx, by)) = (a.xy(), b.xy());
        Self::new(P::new(ax.min(bx), ay.min(by)), (ax - bx).abs() + 1, (ay - by).abs() + 1)
    }

    /// The smallest area that holds every position, if there is one.
    pub fn bounding(positions: impl IntoIterator<Item = P>) -> Option<Self> {
        positions.into_iter().map(|position| Self::new(position, 1, 1)).reduce(Self::union)
    }

    /// The south-east corner, which is inside the area.
    #[inline]
    pub fn max(self) -> P {
        self.min.offset(self.width - 1, self.height - 1)
    }

    pub fn corners(self) -> [P; 4] {
        let (east, south) = (self.width - 1, self.height - 1);
        [(0, 0), (east, 0), (east, south), (0, south)].map(|(dx, dy)| self.min.offset(dx, dy))
    }

    pub fn centre(self) -> P {
        self.min.offset(self.width / 2, self.height / 2)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Moves every side outwards, or inwards if negative.
    #[inline]
    pub fn grown(self, by: i32) -> Self {
        Self::new(self.min.offset(-by, -by), self.width + 2 * by, self.height + 2 * by)
    }

    #[inline]
    pub fn contains(self, position: P) -> bool {
        self.index_of(position).is_some()
    }

    /// Whether all of another area is inside, without overflowing. An empty one never is.
    pub fn encloses(self, other: Self) -> bool {
        let fits = (1..=self.width).contains(&other.width) && (1..=self.height).contains(&other.height);
        fits && self.contains(other.min) && self.contains(other.max())
    }

    #[inline]
    pub fn clamp(self, position: P) -> P {
        let ((x, y), (left, top)) = (position.xy(), self.min.xy());
        P::new(x.min(left + self.width - 1).max(left), y.min(top + self.height - 1).max(top))
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let ((ax, ay), (bx, by)) = (self.min.xy(), other.min.xy());
        let (x, y) = (ax.max(bx), ay.max(by));
        let (right, bottom) =
            ((ax + self.width).min(bx + other.width), (ay + self.height).min(by + other.height));
        Self::new(P::new(x, y), right - x, bottom - y)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn union(self, other: Self) -> Self {
        let ((ax, ay), (bx, by)) = (self.min.xy(), other.min.xy());
        let ((cx, cy), (dx, dy)) = (self.max().xy(), other.max().xy());
        Self::spanning(P::new(ax.min(bx), ay.min(by)), P::new(cx.max(dx), cy.max(dy)))
    }

    /// Every position, row by row.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = P> + Clone {
        Positions { area: self, across: 0, down: if self.width > 0 { 0 } else { self.height } }
    }

    /// Where a position comes in [`iter`](Self::iter).
    #[inline]
    pub fn index_of(self, position: P) -> Option<usize> {
        let ((x, y), (left, top)) = (position.xy(), self.min.xy());
        let (dx, dy) = (x.wrapping_sub(left) as u32, y.wrapping_sub(top) as u32);
        (dx < self.width as u32 && dy < self.height as u32)
            .then(|| dy as usize * self.width as usize + dx as usize)
    }

    #[inline]
    pub fn position_of(self, index: usize) -> P {
        let width = self.width as usize;
        self.min.offset((index % width) as i32, (index / width) as i32)
    }
}

/// Nested ranges would do, but the planners step through millions of these, and `flat_map` is slow to step.
#[derive(Clone)]
struct Positions<P> {
    area: Area<P>,
    across: i32,
    down: i32,
}

impl<P: Coord> Iterator for Positions<P> {
    type Item = P;

    #[inline]
    fn next(&mut self) -> Option<P> {
        let position =
            (self.down < self.area.height).then(|| self.area.min.offset(self.across, self.down))?;
        self.across += 1;
        if self.across == self.area.width {
            (self.across, self.down) = (0, self.down + 1);
        }
        Some(position)
    }

    #[inline]
    fn fold<B, F: FnMut(B, P) -> B>(mut self, mut folded: B, mut fold: F) -> B {
        for down in self.down..self.area.height {
            for across in std::mem::take(&mut self.across)..self.area.width {
                folded = fold(folded, self.area.min.offset(across, down));
            }
        }
        folded
    }
}

impl Cell {
    pub fn tiles(self) -> Area<Tile> {
        Area::new(self.tile(Local::default()), CHUNK_SIZE, CHUNK_SIZE)
    }
}

impl Area<Cell> {
    pub fn tiles(self) -> Area<Tile> {
        Area::spanning(self.min.tiles().min, self.max().tiles().max())
    }
}

impl Area<Tile> {
    pub fn cells(self) -> Area<Cell> {
        Area::spanning(self.min.cell(), self.max().cell())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_intersection_holds_exactly_the_shared_positions() {
        let fixed = Area::new(Tile::new(-2, 1), 5, 3);
        for min in Area::around(Tile::new(0, 0), 7).iter() {
            let moved = Area::new(min, 2, 4);
            let shared: Vec<_> = fixed.iter().filter(|&tile| moved.contains(tile)).collect();
            assert_eq!(fixed.intersection(moved).iter().collect::<Vec<_>>(), shared);
        }
    }

    #[test]
    fn a_tile_is_its_cell_plus_its_local_position_on_both_sides_of_zero() {
        for tile in Area::around(Tile::new(0, 0), 70).iter() {
            assert_eq!(tile.cell().tile(tile.local()), tile);
            assert!(tile.cell().tiles().contains(tile));
            assert_eq!(Tile::containing(tile.centre()), tile);
        }
    }

    #[test]
    fn stepping_and_folding_agree_from_any_position_and_an_empty_area_has_none() {
        for (width, height) in [(3, 2), (1, 4), (0, 3), (3, 0)] {
            let area = Area::new(Tile::new(-1, 2), width, height);
            for skipped in 0..=area.len() {
                let (mut positions, mut folded) = (area.iter(), Vec::new());
                (0..skipped).for_each(|index| assert_eq!(positions.next(), Some(area.position_of(index))));
                positions.for_each(|position| folded.push(position));
                assert!(folded.into_iter().eq((skipped..area.len()).map(|index| area.position_of(index))));
            }
        }
    }

    #[test]
    fn indices_follow_iteration_order() {
        let area = Area::new(Cell::new(-3, 4), 7, 2);
        for (index, cell) in area.iter().enumerate() {
            assert_eq!(area.index_of(cell), Some(index));
            assert_eq!(area.position_of(index), cell);
        }
    }
}
