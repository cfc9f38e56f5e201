//! A set of tiles, packed so that whole rectangles can be tested quickly.

use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Runs", try_from = "Runs")]
pub(crate) struct Mask {
    area: Area<Tile>,
    /// One bit for each tile, row by row.
    words: Vec<u64>,
}

impl Mask {
    pub(crate) fn empty(area: Area<Tile>) -> Self {
        Self { area, words: vec![0; area.len().div_ceil(64)] }
    }

    pub(crate) fn of<T: Copy>(grid: &Grid<Tile, T>, has: impl Fn(T) -> bool) -> Self {
        let word = |values: &[T]| values.iter().rfold(0, |word, &value| word << 1 | u64::from(has(value)));
        Self { area: grid.area(), words: grid.values().chunks(64).map(word).collect() }
    }

    pub(crate) fn from_tiles(area: Area<Tile>, tiles: impl Iterator<Item = Tile>) -> Self {
        let mut mask = Self::empty(area);
        tiles.for_each(|tile| mask.insert(tile));
        mask
    }

    /// Takes one word for each row of an area no wider than that, with the west in the lowest bit.
    pub(crate) fn from_rows(area: Area<Tile>, rows: impl Iterator<Item = u64>) -> Self {
        let mut mask = Self::empty(area);
        for (start, row) in (0..area.len()).step_by(area.width as usize).zip(rows) {
            let shifted = u128::from(row) << (start % 64);
            for (word, bits) in
                mask.words[start / 64..].iter_mut().zip([shifted as u64, (shifted >> 64) as u64])
            {
                *word |= bits;
            }
        }
        mask
    }

    pub(crate) fn area(&self) -> Area<Tile> {
        self.area
    }

    #[inline]
    pub(crate) fn has(&self, tile: Tile) -> bool {
        self.area.index_of(tile).is_some_and(|index| self.words[index / 64] >> (index % 64) & 1 == 1)
    }

    pub(crate) fn has_any(&self, mut tiles: impl Iterator<Item = Tile>) -> bool {
        tiles.any(|tile| self.has(tile))
    }

    /// Tiles outside the mask's area are ignored.
    #[inline]
    pub(crate) fn insert(&mut self, tile: Tile) {
        if let Some(index) = self.area.index_of(tile) {
            self.words[index / 64] |= 1 << (index % 64);
        }
    }

    pub(crate) fn fill(&mut self, area: Area<Tile>) {
        let area = area.intersection(self.area);
        let Some(first) = self.area.index_of(area.min) else { return };
        for row in 0..area.height as usize {
            let start = first + row * self.area.width as usize;
            self.fill_run(start, start + area.width as usize);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Tile> {
        self.area.iter().filter(|&tile| self.has(tile))
    }

    pub(crate) fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether a rectangle lies inside the mask's area and holds none of its tiles.
    pub(crate) fn is_clear(&self, area: Area<Tile>) -> bool {
        let Some(first) = self.area.index_of(area.min).filter(|_| self.area.contains(area.max())) else {
            return false;
        };
        (0..area.height as usize).all(|row| {
            let start = first + row * self.area.width as usize;
            self.is_run_clear(start, start + area.width as usize)
        })
    }

    /// A bit for each row of a rectangle that is not [clear](Self::is_clear), and one for each such column.
    /// The north and the west are in the lowest bits, and neither side may be longer than 64.
    pub(crate) fn blocked_lines(&self, area: Area<Tile>) -> (u64, u64) {
        let inside = area.intersection(self.area);
        let Some(first) = self.area.index_of(inside.min).filter(|_| !inside.is_empty()) else {
            return (u64::MAX, u64::MAX);
        };
        let ones = |count: i32| u64::MAX >> (64 - count);
        let (mut rows, mut columns) = (0, 0);
        for row in 0..inside.height as usize {
            let bits = self.bits_from(first + row * self.area.width as usize) & ones(inside.width);
            (rows, columns) = (rows | u64::from(bits != 0) << row, columns | bits);
        }
        let placed = |bits: u64, count: i32, skipped: i32| !((!bits & ones(count)) << skipped);
        (
            if inside.width < area.width {
                u64::MAX
            } else {
                placed(rows, inside.height, inside.min.y - area.min.y)
            },
            if inside.height < area.height {
                u64::MAX
            } else {
                placed(columns, inside.width, inside.min.x - area.min.x)
            },
        )
    }

    #[inline]
    fn bits_from(&self, start: usize) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or_default());
        ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as u64
    }

    /// Flood-fills the open tiles from `start`, a horizontal run at a time.
    pub(crate) fn flooded(area: Area<Tile>, start: Tile, is_open: impl Fn(Tile) -> bool) -> Self {
        let (mut reached, mut frontier) = (Self::empty(area), vec![start]);
        let is_open = |x: i32, y: i32| area.contains(Tile::new(x, y)) && is_open(Tile::new(x, y));
        while let Some(tile @ Tile { x, y }) = frontier.pop() {
            if reached.has(tile) || !is_open(x, y) {
                continue;
            }
            let end = |step: i32| (1..).map(|n| x + n * step).find(|&x| !is_open(x, y)).unwrap_or(x) - step;
            let (west, east) = (end(-1), end(1));
            reached.fill(Area::spanning(Tile::new(west, y), Tile::new(east, y)));
            for y in [y - 1, y + 1] {
                let mut was_open = false;
                for x in west..=east {
                    if !std::mem::replace(&mut was_open, is_open(x, y)) && was_open {
                        frontier.push(Tile::new(x, y));
                    }
                }
            }
        }
        reached
    }

    fn fill_run(&mut self, mut start: usize, end: usize) {
        while start < end {
            let count = (64 - start % 64).min(end - start);
            self.words[start / 64] |= u64::MAX >> (64 - count) << (start % 64);
            start += count;
        }
    }

    /// The first index from `start` whose tile is otherwise, or else the end.
    fn end_of_run(&self, mut start: usize, is_present: bool) -> usize {
        while let Some(&word) = self.words.get(start / 64) {
            let others = if is_present { !word } else { word } >> (start % 64);
            if others != 0 {
                start += others.trailing_zeros() as usize;
                break;
            }
            start += 64 - start % 64;
        }
        start.min(self.area.len())
    }

    #[inline]
    fn is_run_clear(&self, mut start: usize, end: usize) -> bool {
        while start < end {
            let count = (64 - start % 64).min(end - start);
            if self.words[start / 64] >> (start % 64) << (64 - count) != 0 {
                return false;
            }
            start += count;
        }
        true
    }
}

/// A mask's serialised form: the lengths of alternate runs of absent and present tiles.
#[derive(Serialize, Deserialize)]
struct Runs {
    area: Area<Tile>,
    runs: Vec<u16>,
}

impl From<Mask> for Runs {
    fn from(mask: Mask) -> Self {
        let (mut runs, mut start, mut is_present) = (Vec::new(), 0, false);
        loop {
            let end = mask.end_of_run(start, is_present);
            let mut length = end - start;
            while length > u16::MAX.into() {
                runs.extend([u16::MAX, 0]);
                length -= usize::from(u16::MAX);
            }
            runs.push(length as u16);
            if end == mask.area.len() {
                break;
            }
            (start, is_present) = (end, !is_present);
        }
        Self { area: mask.area, runs }
    }
}

impl TryFrom<Runs> for Mask {
    type Error = &'static str;

    fn try_from(Runs { area, runs }: Runs) -> Result<Self, Self::Error> {
        let total: usize = runs.iter().map(|&run| usize::from(run)).sum();
        if area.width < 0 || area.height < 0 || total != area.len() {
            return Err("a mask's runs do not fill its area");
        }
        let (mut mask, mut start) = (Self::empty(area), 0);
        for (number, length) in runs.into_iter().map(usize::from).enumerate() {
            if number % 2 == 1 {
                mask.fill_run(start, start + length);
            }
            start += length;
        }
        Ok(mask)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn speckled(density: f32) -> Mask {
        let area = Area::new(Tile::new(-7, 3), 300, 250);
        Mask::of(&Grid::from_fn(area, |tile| Seed::default().at(tile).unit()), |luck| luck < density)
    }

    #[test]
    fn a_rectangle_is_clear_when_each_of_its_tiles_is() {
        let mask = speckled(0.005);
        for min in Area::new(Tile::new(-9, 1), 304, 6).iter() {
            let area = Area::new(min, 1 + min.x.rem_euclid(90), 3);
            let is_clear = area.iter().all(|tile| mask.area.contains(tile) && !mask.has(tile));
            assert_eq!(mask.is_clear(area), is_clear);
        }
    }

    #[test]
    fn a_line_is_blocked_when_it_is_not_clear() {
        let mask = speckled(0.02);
        for min in mask.area.grown(20).iter().step_by(37) {
            let area = Area::new(min, 1 + min.x.rem_euclid(64), 1 + min.y.rem_euclid(64));
            let (rows, columns) = mask.blocked_lines(area);
            for n in 0..area.height {
                assert_eq!(rows >> n & 1 == 0, mask.is_clear(Area::new(min.offset(0, n), area.width, 1)));
            }
            for n in 0..area.width {
                assert_eq!(columns >> n & 1 == 0, mask.is_clear(Area::new(min.offset(n, 0), 1, area.height)));
            }
        }
    }

    #[test]
    fn a_flood_by_runs_reaches_what_a_flood_by_tiles_does() {
        let mask = speckled(0.36);
        let is_open = |tile| !mask.has(tile);
        for start in Area::new(mask.area.centre(), 6, 1).iter() {
            let slow = Mask::from_tiles(mask.area, flood(start, mask.area, is_open).positions_of(true));
            assert_eq!(Mask::flooded(mask.area, start, is_open), slow);
        }
    }

    #[test]
    fn rows_of_any_width_pack_as_their_tiles_do() {
        for width in 1..=64 {
            let area = Area::new(Tile::default(), width, 9);
            let row = |y: i32| Seed::default().with(y as u64).bits() >> (64 - width);
            let tiles = area.iter().filter(|tile| row(tile.y) >> tile.x & 1 == 1);
            assert_eq!(Mask::from_rows(area, (0..9).map(row)), Mask::from_tiles(area, tiles));
        }
    }

    #[test]
    fn runs_of_any_length_restore_the_mask() {
        for mask in [0.0, 0.3, 1.0].map(speckled) {
            assert_eq!(Mask::try_from(Runs::from(mask.clone())), Ok(mask));
        }
    }
}
