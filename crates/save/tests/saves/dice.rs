//! Random choices for the bots and the fuzzer.

use burgage_grid::{Coord, Seed, Tile};

/// Each draw is the next from one stream.
pub(crate) struct Dice(pub(crate) Seed);

impl Dice {
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.with(0);
        self.0.below(count)
    }

    pub(crate) fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let choices = Vec::from_iter(choices);
        let place = self.below(choices.len());
        choices.into_iter().nth(place)
    }

    pub(crate) fn near(&mut self, tile: Tile, reach: usize) -> Tile {
        let [x, y] = [(); 2].map(|()| self.below(2 * reach + 1) as i32 - reach as i32);
        tile.offset(x, y)
    }
}
