//! Interpolation between cell centres.

use burgage_grid::{CHUNK_SIZE, Cell, Coord, Grid, Vec2};
use glam::Vec4;

/// A number's floor and fraction. `f32::floor` is a library call on the baseline x86-64.
#[inline]
pub(super) fn split(value: f32) -> (i32, f32) {
    let toward_zero = value as i32;
    let floor = toward_zero.wrapping_sub(i32::from(value < toward_zero as f32));
    (floor, value - floor as f32)
}

#[inline]
pub(super) fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// The share of each corner of a square, row by row, in a point within it.
#[inline]
pub(super) fn corner_weights(Vec2 { x, y }: Vec2) -> [f32; 4] {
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
        let corner = |n: i32| (*grid.clamped(self.north_west.offset(n % 2, n / 2)), weights[n as usize]);
        [corner(0), corner(1), corner(2), corner(3)]
    }

    /// The Catmull-Rom surface through the cell centres, which has no creases.
    #[inline]
    pub(super) fn smooth(self, grid: &Grid<Cell, Vec4>) -> Vec4 {
        let (area, values) = (grid.area(), grid.values());
        let (across, down) = (cubic_weights(self.within.x), cubic_weights(self.within.y));
        let column = |n: i32| (self.north_west.x - area.min.x + n).max(0).min(area.width - 1) as usize;
        let [a, b, c, d] = [column(-1), column(0), column(1), column(2)];
        let row = |n: i32| {
            let y = (self.north_west.y - area.min.y + n).max(0).min(area.height - 1);
            let row = &values[y as usize * area.width as usize..];
            row[a] * across.x + row[b] * across.y + row[c] * across.z + row[d] * across.w
        };
        row(-1) * down.x + row(0) * down.y + row(1) * down.z + row(2) * down.w
    }
}

#[inline]
fn cubic_weights(t: f32) -> Vec4 {
    const CUBE: Vec4 = Vec4::new(-0.5, 1.5, -1.5, 0.5);
    const SQUARE: Vec4 = Vec4::new(1.0, -2.5, 2.0, -0.5);
    const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
    ((CUBE * t + SQUARE) * t + LINEAR) * t + Vec4::Y
}
