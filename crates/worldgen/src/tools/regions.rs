//! Connected bodies of cells.

use crate::prelude::*;

/// The 4-connected groups of cells that pass the test, in row order.
pub(crate) fn bodies(area: Area<Cell>, belongs: impl Fn(Cell) -> bool + Sync) -> Vec<Vec<Cell>> {
    let mut unclaimed = super::raster::compute(area, belongs);
    let mut bodies = Vec::new();
    for index in 0..area.len() {
        if unclaimed.values()[index] {
            bodies.push(claim(&mut unclaimed, area.position_of(index)));
        }
    }
    bodies
}

fn claim(unclaimed: &mut Grid<Cell, bool>, start: Cell) -> Vec<Cell> {
    unclaimed[start] = false;
    let (mut body, mut next) = (vec![start], 0);
    while let Some(&cell) = body.get(next) {
        let sides = [cell.offset(0, -1), cell.offset(-1, 0), cell.offset(1, 0), cell.offset(0, 1)];
        body.extend(sides.into_iter().filter(|&side| unclaimed.get_mut(side).is_some_and(std::mem::take)));
        next += 1;
    }
    body
}
