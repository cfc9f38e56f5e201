//! A spatial index: things with bounds, found by area.

use std::ops::Range;

use burgage_grid::{Area, Cell, Grid, Tile};

/// A bucket is this many tiles across, as a power of two.
const SHIFT: i32 = 7;

#[derive(Debug)]
pub(super) struct Buckets<T> {
    items: Vec<(Area<Tile>, T)>,
    /// The items that touch each bucket, one bucket after another.
    listed: Vec<u32>,
    /// Each bucket's part of `listed`. Buckets on the rim also hold whatever lies beyond it.
    buckets: Grid<Cell, Range<u32>>,
}

impl<T> Buckets<T> {
    pub(super) fn new(world: Area<Cell>, items: impl IntoIterator<Item = (Area<Tile>, T)>) -> Self {
        let tiles = world.tiles();
        let buckets = Grid::filled(Area::spanning(bucket(tiles.min), bucket(tiles.max())), 0..0);
        let mut index = Self { items: items.into_iter().collect(), listed: Vec::new(), buckets };
        let spans: Vec<_> = index.items.iter().map(|&(bounds, _)| index.span(bounds)).collect();
        spans.iter().for_each(|span| span.iter().for_each(|bucket| index.buckets[bucket].end += 1));
        let mut total = 0;
        for part in index.buckets.values_mut() {
            (*part, total) = (total..total, total + part.end);
        }
        index.listed = vec![0; total as usize];
        for (number, span) in (0..).zip(spans) {
            for bucket in span.iter() {
                let part = &mut index.buckets[bucket];
                index.listed[part.end as usize] = number;
                part.end += 1;
            }
        }
        index
    }

    /// Each item whose bounds overlap the area, once.
    pub(super) fn touching(&self, area: Area<Tile>) -> impl Iterator<Item = &T> {
        self.span(area).iter().flat_map(move |here| {
            let Range { start, end } = self.buckets[here];
            self.listed[start as usize..end as usize].iter().filter_map(move |&number| {
                let (bounds, item) = &self.items[number as usize];
                let shared = bounds.intersection(area);
                // Of the buckets that list it, only the one with the overlap's first tile reports it.
                (!shared.is_empty() && self.holding(shared.min) == here).then_some(item)
            })
        })
    }

    fn holding(&self, tile: Tile) -> Cell {
        self.buckets.area().clamp(bucket(tile))
    }

    fn span(&self, area: Area<Tile>) -> Area<Cell> {
        Area::spanning(self.holding(area.min), self.holding(area.max()))
    }
}

fn bucket(tile: Tile) -> Cell {
    Cell::new(tile.x >> SHIFT, tile.y >> SHIFT)
}

#[cfg(test)]
mod tests {
    use burgage_grid::Seed;

    use super::*;

    #[test]
    fn a_search_finds_each_overlapping_item_once_even_beyond_the_world() {
        let random_area = |seed: Seed| {
            let [x, y, width, height] = [0, 1, 2, 3].map(|n| seed.with(n).below(1000) as i32);
            Area::new(Tile::new(x - 300, y - 300), 1 + width / 3, 1 + height / 3)
        };
        let areas: Vec<_> = (0..200).map(|n| random_area(Seed::from_text("areas").with(n))).collect();
        let index = Buckets::new(Area::new(Cell::new(0, 0), 16, 12), areas.iter().copied().zip(0..));
        for &search in &areas {
            let mut found: Vec<usize> = index.touching(search).copied().collect();
            found.sort_unstable();
            assert_eq!(found, (0..areas.len()).filter(|&n| areas[n].overlaps(search)).collect::<Vec<_>>());
        }
    }
}
