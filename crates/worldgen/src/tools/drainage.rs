//! Where the water on each cell of land goes.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::raster::Raster;
use crate::prelude::*;

/// A forest rooted in the sea. Cells are given by their index in the map.
pub(crate) struct Drainage {
    /// Each cell of land and the cell that it drains into, which is sea or comes earlier.
    flows: Vec<(u32, u32)>,
}

impl Drainage {
    /// Climbs inland from the sea, always by the lowest way, so that a hollow drains over its lowest rim.
    ///
    /// The sea is whatever lies below 0. No water runs off the map's edge.
    pub(crate) fn of(elevation: &Raster, seed: Seed) -> Self {
        let (heights, width) = (elevation.values(), elevation.area().width as usize);
        let mut drained: Vec<bool> = heights.iter().map(|&height| height < 0.0).collect();
        let mut flows = Vec::new();
        // Positive floats sort in the same order as their bits.
        let entry = |cell: usize| Reverse(u64::from(heights[cell].to_bits()) << 32 | cell as u64);

        for cell in (0..heights.len()).filter(|&cell| heights[cell] >= 0.0) {
            let sides = sides(cell, width, heights.len());
            let deepest = sides.into_iter().fold(cell, |a, b| if heights[b] < heights[a] { b } else { a });
            if heights[deepest] < 0.0 {
                drained[cell] = true;
                flows.push((cell as u32, deepest as u32));
            }
        }
        let mut frontier: BinaryHeap<_> = flows.iter().map(|&(cell, _)| entry(cell as usize)).collect();
        while let Some(Reverse(lowest)) = frontier.pop() {
            let cell = lowest as u32 as usize;
            for neighbour in neighbours(cell, width, heights.len(), seed) {
                if !std::mem::replace(&mut drained[neighbour], true) {
                    flows.push((neighbour as u32, cell as u32));
                    frontier.push(entry(neighbour));
                }
            }
        }
        Self { flows }
    }

    /// Each cell of land and the one below it, from the coasts to the sources.
    pub(crate) fn upstream(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        self.flows.iter().map(|&(cell, below)| (cell as usize, below as usize))
    }

    /// Adds to each cell everything that drains through it.
    pub(crate) fn gather(&self, mut amounts: Raster) -> Raster {
        let values = amounts.values_mut();
        self.upstream().rev().for_each(|(cell, below)| values[below] += values[cell]);
        amounts
    }

    /// Raises every hollow to the level at which it spills.
    pub(crate) fn filled(&self, elevation: &Raster) -> Raster {
        let mut levels = elevation.clone();
        let values = levels.values_mut();
        self.upstream().for_each(|(cell, below)| values[cell] = values[cell].max(values[below]));
        levels
    }
}

/// North, west, east and south. A side beyond the map is returned as the cell itself.
#[inline]
fn sides(cell: usize, width: usize, count: usize) -> [usize; 4] {
    let (x, within) = (cell % width, |holds: bool, to: usize| if holds { to } else { cell });
    [
        within(cell >= width, cell.wrapping_sub(width)),
        within(x > 0, cell.wrapping_sub(1)),
        within(x + 1 < width, cell + 1),
        within(cell + width < count, cell + width),
    ]
}

/// Of the two diagonals between any four cells, a random one is open, so that streams wander and never cross.
/// A closed diagonal is returned as the cell itself.
#[inline]
fn neighbours(cell: usize, width: usize, count: usize, seed: Seed) -> [usize; 8] {
    let [north, west, east, south] = sides(cell, width, count);
    let diagonal = |row: usize, column: usize, falling: bool| {
        let to = row + column - cell;
        let north_west = to.min(cell).min(row).min(column);
        let is_open =
            row != cell && column != cell && (seed.with(north_west as u64).bits() & 1 == 0) == falling;
        if is_open { to } else { cell }
    };
    [
        north,
        west,
        east,
        south,
        diagonal(north, west, true),
        diagonal(north, east, false),
        diagonal(south, west, false),
        diagonal(south, east, true),
    ]
}
