//! Filling, sampling and filtering grids of numbers. Points here are measured in cells.

use std::f32::consts::SQRT_2;

use rayon::prelude::*;

use crate::prelude::*;

pub(crate) type Raster = Grid<Cell, f32>;

#[inline]
pub(crate) fn point(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32)
}

pub(crate) fn nearest_cell(point: Vec2) -> Cell {
    Cell::new(point.x.round() as i32, point.y.round() as i32)
}

/// `powi` may round differently from one machine to the next.
pub(crate) fn squared(value: f32) -> f32 {
    value * value
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The unit vector at an angle, the same on every platform.
pub(crate) fn heading(radians: f32) -> Vec2 {
    Vec2::new(libm::cosf(radians), libm::sinf(radians))
}

/// The cells of the map within a radius, and how far each is.
pub(crate) fn disc(map: Area<Cell>, centre: Vec2, radius: f32) -> impl Iterator<Item = (Cell, f32)> {
    let square = Area::around(nearest_cell(centre), radius as i32 + 1).intersection(map);
    square.iter().map(move |cell| (cell, centre.distance(point(cell)))).filter(move |near| near.1 < radius)
}

/// [`Grid::from_fn`] on every core.
pub(crate) fn compute<T: Clone + Default + Send>(
    area: Area<Cell>,
    value: impl Fn(Cell) -> T + Sync,
) -> Grid<Cell, T> {
    let mut grid = Grid::filled(area, T::default());
    let rows = grid.values_mut().par_chunks_mut(area.width as usize).enumerate().with_min_len(16);
    rows.for_each(|(y, row)| {
        for (x, slot) in row.iter_mut().enumerate() {
            *slot = value(area.min.offset(x as i32, y as i32));
        }
    });
    grid
}

/// Interpolates a grid that starts at the origin and is at least two cells each way. Points outside are clamped.
#[inline]
pub(crate) fn sample(raster: &Raster, at: Vec2) -> f32 {
    let (width, height) = (raster.area().width as usize, raster.area().height as usize);
    let (x, y) = (at.x.clamp(0.0, width as f32 - 1.001), at.y.clamp(0.0, height as f32 - 1.001));
    let (left, top) = (x as usize, y as usize);
    let (values, index) = (raster.values(), top * width + left);
    let across = |index: usize| values[index] + (values[index + 1] - values[index]) * (x - left as f32);
    let (upper, lower) = (across(index), across(index + width));
    upper + (lower - upper) * (y - top as f32)
}

/// The cells of a grid that samples `area` once in every `step` cells.
pub(crate) fn coarsened(area: Area<Cell>, step: f32) -> Area<Cell> {
    let side = |cells: i32| (cells as f32 / step) as i32 + 2;
    Area::new(Cell::default(), side(area.width), side(area.height))
}

/// One pass of the 1 2 1 kernel each way.
pub(crate) fn blurred(raster: &Raster) -> Raster {
    let pass = |from: &Raster, dx: i32, dy: i32| {
        compute(from.area(), |cell| {
            (from.clamped(cell.offset(-dx, -dy)) + 2.0 * from[cell] + from.clamped(cell.offset(dx, dy))) / 4.0
        })
    };
    pass(&pass(raster, 1, 0), 0, 1)
}

/// The change of height across a cell, on land that starts at 0.
#[inline]
pub(crate) fn slope(elevation: &Raster, cell: Cell) -> f32 {
    let height = |dx, dy| elevation.clamped(cell.offset(dx, dy)).max(0.0);
    Vec2::new(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1)).length() / 2.0
}

/// How far each cell is from the nearest that passes the test, by eight-way steps.
pub(crate) fn distance_to(area: Area<Cell>, is_target: impl Fn(Cell) -> bool + Sync) -> Raster {
    let far = (area.width + area.height) as f32;
    grow_distances(compute(area, |cell| if is_target(cell) { 0.0 } else { far }))
}

/// A distance transform: lowers each value to the least of any neighbour's value plus the step to it.
pub(crate) fn grow_distances(mut distances: Raster) -> Raster {
    let width = distances.area().width as usize;
    // Reversing the values turns the map upside down, so one sweep serves for both directions.
    for _ in 0..2 {
        let values = distances.values_mut();
        for index in 1..width {
            values[index] = values[index].min(values[index - 1] + 1.0);
        }
        for start in (width..values.len()).step_by(width) {
            let (above, row) = values[start - width..start + width].split_at_mut(width);
            let mut left = f32::INFINITY;
            for x in 0..width {
                let diagonal = above[x.saturating_sub(1)].min(above[(x + 1).min(width - 1)]) + SQRT_2;
                left = row[x].min(diagonal).min(left.min(above[x]) + 1.0);
                row[x] = left;
            }
        }
        values.reverse();
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_are_the_same_in_every_direction_and_close_to_straight_lines() {
        let centre = Cell::new(3, -2);
        for (cell, &distance) in distance_to(Area::around(centre, 9), |cell| cell == centre).iter() {
            let (dx, dy) = ((cell.x - centre.x).abs() as f32, (cell.y - centre.y).abs() as f32);
            assert!((distance - dx.max(dy) - (SQRT_2 - 1.0) * dx.min(dy)).abs() < 1e-4);
        }
    }
}
