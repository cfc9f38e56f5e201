//! Cheapest ways outwards from many sources at once.

use crate::prelude::*;

/// A step is capped below this cost, so a ring of this many buckets can serve as the queue (Dial's algorithm).
const BUCKETS: u32 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) cost: u32,
    /// An index into the sources.
    pub(crate) source: u16,
    /// The last step, which a source lacks.
    arrival: Option<Dir>,
}

pub(crate) struct Spread(Grid<Cell, Reach>);

impl Spread {
    /// `step` gives the cost of leaving a cell in a direction that stays in the area, if that can be done.
    pub(crate) fn new(area: Area<Cell>, sources: &[Cell], step: impl Fn(Cell, Dir) -> Option<u32>) -> Self {
        let mut reached = Grid::filled(area, Reach { cost: u32::MAX, source: 0, arrival: None });
        for (source, &cell) in (0..).zip(sources) {
            reached[cell] = Reach { cost: 0, source, arrival: None };
        }
        let mut buckets = vec![Vec::new(); BUCKETS as usize];
        buckets[0] = sources.to_vec();
        let (mut waiting, mut cost) = (sources.len(), 0);
        while waiting > 0 {
            while let Some(cell) = buckets[(cost % BUCKETS) as usize].pop() {
                waiting -= 1;
                let here = reached[cell];
                if here.cost < cost {
                    continue;
                }
                for dir in Dir::ALL {
                    let next = cell.step(dir);
                    let Some(best) = reached.get_mut(next).filter(|best| best.cost > cost) else { continue };
                    let Some(total) = step(cell, dir).map(|step| cost + step.min(BUCKETS - 1)) else {
                        continue;
                    };
                    if total < best.cost {
                        *best = Reach { cost: total, source: here.source, arrival: Some(dir) };
                        buckets[(total % BUCKETS) as usize].push(next);
                        waiting += 1;
                    }
                }
            }
            cost += 1;
        }
        Self(reached)
    }

    pub(crate) fn area(&self) -> Area<Cell> {
        self.0.area()
    }

    #[inline]
    pub(crate) fn reach(&self, cell: Cell) -> Option<Reach> {
        self.0.get(cell).copied().filter(|reach| reach.cost != u32::MAX)
    }

    /// The way from a cell that was reached back to its source, with both ends.
    pub(crate) fn way_back(&self, from: Cell) -> Vec<Cell> {
        let back = |&cell: &Cell| self.0[cell].arrival.map(|dir| cell.step(dir.opposite()));
        std::iter::successors(Some(from), back).collect()
    }
}

/// The cost of a step in a direction, given that of a straight one.
#[inline]
pub(crate) fn along(dir: Dir, straight: u32) -> u32 {
    if dir.is_diagonal() { straight * 181 / 128 } else { straight }
}
