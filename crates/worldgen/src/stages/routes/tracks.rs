//! Remembers the lines drawn between cells, so that routes that share a stretch share exactly the same line.

use std::collections::HashMap;

use burgage_grid::Polyline;

use super::crossings::Step;
use crate::{
    prelude::*,
    tools::spline::{self, Knot, POINTS_PER_STEP},
};

/// Its maps are never iterated, so hash order does not matter.
#[derive(Default)]
pub(super) struct Tracks {
    /// Where every line through a cell passes.
    junctions: HashMap<Cell, Vec2>,
    /// The points from one cell's junction up to the next one's.
    steps: HashMap<[Cell; 2], [Vec2; POINTS_PER_STEP]>,
}

impl Tracks {
    pub(super) fn pin(&mut self, cell: Cell, at: Vec2) {
        self.junctions.insert(cell, at);
    }

    pub(super) fn junction(&self, cell: Cell) -> Option<Vec2> {
        self.junctions.get(&cell).copied()
    }

    pub(super) fn record(&mut self, cells: &[Cell], line: &[Vec2]) {
        for (pair, points) in cells.windows(2).zip(line.windows(POINTS_PER_STEP + 1).step_by(POINTS_PER_STEP))
        {
            self.junctions.extend([(pair[0], points[0]), (pair[1], points[POINTS_PER_STEP])]);
            self.steps.insert([pair[0], pair[1]], std::array::from_fn(|part| points[part]));
            self.steps.insert([pair[1], pair[0]], std::array::from_fn(|part| points[POINTS_PER_STEP - part]));
        }
    }

    /// The line along some cells: the old one where there is one, and elsewhere a new curve near each `knot`.
    /// `mend` may move the inner points of each new step.
    pub(super) fn draw(
        &mut self,
        cells: &[Cell],
        passes: u32,
        knot: impl Fn(Cell) -> Knot,
        mend: impl Fn(&mut Step),
    ) -> Polyline {
        let knot = |&cell: &Cell| self.junctions.get(&cell).map_or_else(|| knot(cell), |&at| Knot::fixed(at));
        let mut line = spline::through(&cells.iter().map(knot).collect::<Vec<_>>(), passes);
        for (number, pair) in cells.windows(2).enumerate() {
            let step: &mut Step =
                line[number * POINTS_PER_STEP..].first_chunk_mut().expect("each step has its points");
            match self.steps.get(&[pair[0], pair[1]]) {
                Some(old) => step[..POINTS_PER_STEP].copy_from_slice(old),
                None => mend(step),
            }
        }
        self.record(cells, &line);
        Polyline(line)
    }
}
