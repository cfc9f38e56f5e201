//! Connected bodies of cells.

use burgage_grid::{Area, Cell, Coord, Grid};

/// Every body of cells that pass the test and join side to side, in the order that rows meet them.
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
        for neighbour in [cell.offset(0, -1), cell.offset(-1, 0), cell.offset(1, 0), cell.offset(0, 1)] {
            if unclaimed.get_mut(neighbour).is_some_and(std::mem::take) {
                body.push(neighbour);
            }
        }
        next += 1;
    }
    body
}
