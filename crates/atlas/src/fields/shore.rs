//! The shores of seas and lakes: smooth across cells, and ragged within them.

use burgage_grid::{CHUNK_SIZE, Cell, Coord, Grid, Vec2};
use glam::Vec4;

use super::{Fields, Relief, Water, lanes::Points, noise::Octave, spline::Between};
use crate::Surface;

/// Distances from the shore are measured up to this many cells.
const FARTHEST: f32 = 24.0;
/// Smoothing leaves every cell's centre this many tiles on its own side of the shore.
const FOOTHOLD: f32 = 9.0;
/// Coves and headlands fade out by this many tiles from the smooth shore.
const RAGGED_WITHIN: f32 = 64.0;
const RAGGEDNESS: [Octave; 4] =
    [(37.0, Vec4::splat(4.6)), (17.0, Vec4::splat(3.0)), (8.5, Vec4::splat(1.5)), (4.3, Vec4::splat(0.5))];
const SHELVES: [Octave; 2] = [(520.0, Vec4::splat(0.15)), (130.0, Vec4::splat(0.05))];

impl Fields {
    /// Roughly how far a point is from the shore of a sea or lake: positive on land, negative on water.
    ///
    /// A cell's centre is on that cell's side of the shore. So is the straight line between the centres
    /// of two alike cells that share a side, and the square between four.
    #[inline]
    pub fn shore(&self, point: Vec2) -> f32 {
        self.shore_of(&self.relief(point), 0.0)
    }

    /// Whether the water nearest to a point on or near it is sea or lake.
    pub fn still_water(&self, point: Vec2) -> Water {
        let corners = Between::new(point).corners(&self.atlas.surface);
        let share = |of| corners.iter().filter(|corner| corner.0 == of).map(|corner| corner.1).sum::<f32>();
        if share(Surface::Lake) > share(Surface::Sea) { Water::Lake } else { Water::Sea }
    }

    /// How many times faster than usual the sea deepens near each of four points, from about a half to 2.
    #[inline]
    pub fn shelvings(&self, points: [Vec2; 4]) -> [f32; 4] {
        self.land
            .noise
            .fractals(&SHELVES, Points::new(points), 0.0)
            .map(|noise| (1.0 + noise.x) * (1.0 + noise.x))
    }

    /// The same as [`shore`](Self::shore), where the relief is already known.
    #[inline]
    pub fn shore_of(&self, &Relief { point, smooth_shore: smooth, .. }: &Relief, blur: f32) -> f32 {
        let nearness = 1.0 - (smooth / RAGGED_WITHIN) * (smooth / RAGGED_WITHIN);
        if nearness <= 0.0 {
            return smooth;
        }
        let ragged = smooth + self.land.noise.fractal(&RAGGEDNESS, point, blur).x * nearness;
        // The noise must not close a strait or cut an isthmus that the cells have.
        let corners = Between::new(point).corners(&self.atlas.surface);
        let dry: f32 = corners.iter().filter(|corner| corner.0 == Surface::Land).map(|corner| corner.1).sum();
        let limit = |share: f32| 60.0 * share * (1.0 + 4.0 * share) - 4.0;
        ragged.min(limit(dry)).max(-limit(1.0 - dry))
    }
}

/// Each cell centre's signed distance in tiles from the smoothed shore.
pub(super) fn distances(surface: &Grid<Cell, Surface>) -> Grid<Cell, f32> {
    let side = surface.map(|&surface| if surface == Surface::Land { 1.0_f32 } else { -1.0 });
    let mut signed = cells_to_shore(&side);
    for (distance, side) in signed.values_mut().iter_mut().zip(side.values()) {
        *distance *= side * CHUNK_SIZE as f32;
    }
    let mut smooth = blur(&blur(&signed, 1, 0), 0, 1);
    for (distance, side) in smooth.values_mut().iter_mut().zip(side.values()) {
        *distance = (*distance * side).max(FOOTHOLD) * side;
    }
    smooth
}

/// Two sweeps that pass on the offset to the nearest shore, so that distances come out round.
fn cells_to_shore(side: &Grid<Cell, f32>) -> Grid<Cell, f32> {
    let area = side.area();
    // The rim round the map is further than anything, so no cell adopts from it.
    let mut offsets = Grid::filled(area.grown(1), Vec2::INFINITY);
    area.iter().for_each(|cell| {
        let across =
            cell.neighbours4().into_iter().find(|&next| side.get(next).is_some_and(|&it| it != side[cell]));
        offsets[cell] =
            across.map_or(Vec2::splat(1e6), |next| (next.centre() - cell.centre()) / (2 * CHUNK_SIZE) as f32);
    });
    let (width, values) = (area.width as usize + 2, offsets.values_mut());
    // Reversing the values turns the map upside down, so one sweep serves for both directions.
    for sweep in [-1.0, 1.0] {
        for start in (width..values.len() - width).step_by(width) {
            let (before, row) = values[start - width..start + width].split_at_mut(width);
            for x in 1..width - 1 {
                let (west, east) = if sweep < 0.0 { (x - 1, x + 1) } else { (x + 1, x - 1) };
                let nearer = |a: Vec2, b: Vec2| if b.length_squared() < a.length_squared() { b } else { a };
                let offered = |x: usize, dx: f32| before[x] + Vec2::new(dx, sweep);
                let above = nearer(nearer(offered(west, -1.0), offered(x, 0.0)), offered(east, 1.0));
                row[x] = nearer(nearer(row[x], row[x - 1] + Vec2::new(sweep, 0.0)), above);
            }
        }
        values.reverse();
    }
    Grid::from_fn(area, |cell| offsets[cell].length().min(FARTHEST))
}

fn blur(grid: &Grid<Cell, f32>, dx: i32, dy: i32) -> Grid<Cell, f32> {
    Grid::from_fn(grid.area(), |cell| {
        0.5 * grid[cell] + 0.25 * (grid.clamped(cell.offset(dx, dy)) + grid.clamped(cell.offset(-dx, -dy)))
    })
}
