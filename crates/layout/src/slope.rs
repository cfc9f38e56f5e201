//! The slope field: rounded hills that rise from the water, for streets to follow.

use crate::{Site, prelude::*};

/// The passes at each level of the pyramid, finest first, on the way down and on the way up. A pass
/// carries as far as four on the level below, so together they match about 2,000 plain ones.
const PASSES: [(usize, usize); 4] = [(1, 1), (1, 3), (1, 6), (24, 0)];
/// A site with no water this near its centre follows its relief.
const WATERSIDE: i32 = 70;

#[derive(Clone, Debug, PartialEq)]
pub struct Slope {
    heights: Grid<Tile, f32>,
    /// How far to each side the gradient is measured.
    span: i32,
}

impl Slope {
    pub fn of(site: &Site) -> Self {
        let area = site.ground.area();
        let near = Area::around(site.centre, WATERSIDE).intersection(area);
        if !near.iter().any(|tile| site.ground[tile].is_wet()) {
            return Self { heights: site.relief.clone(), span: 12 };
        }
        let land: Vec<_> = site.ground.values().iter().map(|ground| f32::from(!ground.is_wet())).collect();
        let finest = Level { width: area.width as usize, heights: land.clone(), land };
        Self { heights: Grid::from_values(area, finest.spread(&PASSES).heights), span: 2 }
    }

    /// Points uphill, on no particular scale.
    pub fn gradient(&self, tile: Tile) -> Vec2 {
        let height = |dx: i32, dy: i32| self.heights.clamped(tile.offset(dx * self.span, dy * self.span));
        Vec2::new(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1))
    }
}

struct Level {
    width: usize,
    heights: Vec<f32>,
    /// One on land and zero on water.
    land: Vec<f32>,
}

impl Level {
    fn spread(mut self, passes: &[(usize, usize)]) -> Self {
        let Some((&(down, up), coarser)) = passes.split_first() else { return self };
        self.smooth(down);
        if !coarser.is_empty() {
            self.interpolate(&self.halved().spread(coarser));
        }
        self.smooth(up);
        self
    }

    fn rows(&self) -> usize {
        self.heights.len() / self.width
    }

    /// Blurs with the kernel 1 2 1 / 2 4 2 / 1 2 1, and clamps the water after each pass.
    fn smooth(&mut self, passes: usize) {
        let (width, rows) = (self.width, self.rows());
        let (mut blurred, mut sums) = (self.heights.clone(), vec![0.0; width + 2]);
        for _ in 0..passes {
            for (y, (out, land)) in blurred.chunks_mut(width).zip(self.land.chunks(width)).enumerate() {
                let row = |y: usize| &self.heights[y.min(rows - 1) * width..][..width];
                let (above, here, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
                for x in 0..width {
                    sums[x + 1] = above[x] + 2.0 * here[x] + below[x];
                }
                (sums[0], sums[width + 1]) = (sums[1], sums[width]);
                for x in 0..width {
                    out[x] = (sums[x] + 2.0 * sums[x + 1] + sums[x + 2]) / 16.0 * land[x];
                }
            }
            std::mem::swap(&mut self.heights, &mut blurred);
        }
    }

    /// A coarse cell is water if any of its four fine cells is.
    fn halved(&self) -> Self {
        let (width, rows) = (self.width.div_ceil(2), self.rows().div_ceil(2));
        let (mut heights, mut land) = (Vec::with_capacity(width * rows), Vec::with_capacity(width * rows));
        for y in 0..rows {
            let (top, bottom) = (2 * y * self.width, (2 * y + 1).min(self.rows() - 1) * self.width);
            for x in 0..width {
                let (left, right) = (2 * x, (2 * x + 1).min(self.width - 1));
                let (mut sum, mut is_land) = (0.0, 1.0);
                for index in [top + left, top + right, bottom + left, bottom + right] {
                    sum += self.heights[index];
                    is_land *= self.land[index];
                }
                heights.push(sum / 4.0 * is_land);
                land.push(is_land);
            }
        }
        Self { width, heights, land }
    }

    fn interpolate(&mut self, coarse: &Self) {
        // A fine cell lies a quarter of the way from its own coarse cell to the next.
        let other = |fine: usize, count: usize| ((fine + fine % 2 * 2).saturating_sub(1) / 2).min(count - 1);
        let mut blend = vec![0.0; coarse.width];
        for (y, (out, land)) in
            self.heights.chunks_mut(self.width).zip(self.land.chunks(self.width)).enumerate()
        {
            let row = |y: usize| &coarse.heights[y * coarse.width..][..coarse.width];
            let (near, far) = (row(y / 2), row(other(y, coarse.rows())));
            for x in 0..coarse.width {
                blend[x] = 0.75 * near[x] + 0.25 * far[x];
            }
            for x in 0..out.len() {
                out[x] = (0.75 * blend[x / 2] + 0.25 * blend[other(x, coarse.width)]) * land[x];
            }
        }
    }
}
