//! Interpolation between cell centres.

use std::ops::{Add, Mul};

use burgage_grid::{Area, CHUNK_SIZE, Cell, Grid, Vec2};
use glam::Vec4;

/// A number's floor and fraction. `f32::floor` is a library call on the baseline x86-64.
#[inline]
pub(super) fn split(value: f32) -> (i32, f32) {
    let toward_zero = value as i32;
    let floor = toward_zero.wrapping_sub(i32::from(value < toward_zero as f32));
    (floor, value - floor as f32)
}

#[inline]
pub(super) fn ease<T>(t: T) -> T
where
    T: Copy + Mul<Output = T> + Mul<f32, Output = T> + Add<f32, Output = T>,
{
    t * t * (t * -2.0 + 3.0)
}

/// The share of each corner of a square, row by row, in a point within it.
#[inline]
fn corner_weights(Vec2 { x, y }: Vec2) -> [f32; 4] {
    [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y]
}

/// A point's place in the square between four cell centres.
#[derive(Clone, Copy)]
pub(super) struct Between {
    north_west: Cell,
    within: Vec2,
}

impl Between {
    #[inline]
    pub(super) fn new(point: Vec2) -> Self {
        let cells = point / CHUNK_SIZE as f32 - 0.5;
        let ((x, east), (y, south)) = (split(cells.x), split(cells.y));
        Self { north_west: Cell::new(x, y), within: Vec2::new(east, south) }
    }

    /// The four cells' values, each with its share.
    #[inline]
    pub(super) fn corners<T: Copy>(self, grid: &Grid<Cell, T>) -> [(T, f32); 4] {
        let weights = corner_weights(self.within);
        let (area, values) = (grid.area(), grid.values());
        let (west, east, north, south) =
            (self.column(area, 0), self.column(area, 1), self.row(area, 0), self.row(area, 1));
        let corner = |index: usize, n: usize| (values[index], weights[n]);
        [corner(north + west, 0), corner(north + east, 1), corner(south + west, 2), corner(south + east, 3)]
    }

    /// The Catmull-Rom surface through the cell centres, which has no creases.
    #[inline]
    pub(super) fn smooth(self, grid: &Grid<Cell, Vec4>) -> Vec4 {
        self.down(self.across(grid))
    }

    /// The first half of [`smooth`](Self::smooth). Points in one column of one square share it.
    #[inline]
    pub(super) fn across(self, grid: &Grid<Cell, Vec4>) -> [Vec4; 4] {
        let (area, values, weights) = (grid.area(), grid.values(), cubic_weights(self.within.x));
        let (a, b, c, d) =
            (self.column(area, -1), self.column(area, 0), self.column(area, 1), self.column(area, 2));
        let row = |n: i32| {
            let row = &values[self.row(area, n)..];
            row[a] * weights.x + row[b] * weights.y + row[c] * weights.z + row[d] * weights.w
        };
        [row(-1), row(0), row(1), row(2)]
    }

    #[inline]
    pub(super) fn down(self, rows: [Vec4; 4]) -> Vec4 {
        let weights = cubic_weights(self.within.y);
        rows[0] * weights.x + rows[1] * weights.y + rows[2] * weights.z + rows[3] * weights.w
    }

    pub(super) fn cell_row(self) -> i32 {
        self.north_west.y
    }

    /// The column of the cell so far east of the north-west corner, clamped to the area.
    #[inline]
    fn column(self, area: Area<Cell>, east: i32) -> usize {
        self.north_west.x.saturating_add(east - area.min.x).min(area.width - 1).max(0) as usize
    }

    /// The first index of the row so far south of the north-west corner, clamped to the area.
    #[inline]
    fn row(self, area: Area<Cell>, south: i32) -> usize {
        self.north_west.y.saturating_add(south - area.min.y).min(area.height - 1).max(0) as usize
            * area.width as usize
    }
}

#[inline]
fn cubic_weights(t: f32) -> Vec4 {
    const CUBE: Vec4 = Vec4::new(-0.5, 1.5, -1.5, 0.5);
    const SQUARE: Vec4 = Vec4::new(1.0, -2.5, 2.0, -0.5);
    const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
    ((CUBE * t + SQUARE) * t + LINEAR) * t + Vec4::Y
}
