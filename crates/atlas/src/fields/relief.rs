//! The height of the land, with ridges and gullies.

use burgage_grid::{Cell, Coord, Grid, Vec2};
use glam::Vec4;

use super::{
    Fields,
    noise::TURN,
    spline::{Between, corner_weights, ease},
};
use crate::Atlas;

/// How steep a rise of the whole range of elevation across one cell would look.
const EXAGGERATION: f32 = 11.0;
/// Slopes gentler than this are exaggerated further, so that plains roll.
const GENTLE: f32 = 0.1;
/// Each size of gully: its spacing in tiles, how steep its sides are, and its part in [`Carving::crest`].
const GULLIES: [(f32, f32, f32); 5] =
    [(125.0, 0.55, 0.8), (60.0, 0.55, 1.0), (28.0, 0.44, 0.85), (13.0, 0.3, 0.5), (6.0, 0.2, 0.0)];
/// Away from the sun, which is in the north-west.
const SUNLIGHT: Vec2 = Vec2::new(0.75, 0.66);

/// The smooth elevation and slope at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relief {
    pub point: Vec2,
    /// On the scale of [`Atlas::elevation`].
    pub elevation: f32,
    pub(super) smooth_shore: f32,
    /// Uphill.
    pub(super) slope: Vec2,
}

pub(super) struct Carving {
    /// From 0 on a plain to 1 among peaks.
    pub(super) ruggedness: f32,
    /// Positive on a ridge and negative in a gully, with a standard deviation of about 1.
    pub(super) crest: f32,
    pub(super) light: f32,
}

impl Fields {
    #[inline]
    pub fn relief(&self, point: Vec2) -> Relief {
        let [smooth_shore, elevation, east, south] = Between::new(point).smooth(&self.land.nodes).to_array();
        Relief { point, elevation, smooth_shore, slope: Vec2::new(east, south) }
    }

    #[inline]
    pub(super) fn carve(&self, relief: &Relief, blur: f32) -> Carving {
        let height = relief.elevation.max(0.0);
        let ruggedness = (0.025 + 0.8 * relief.slope.length() + 0.9 * height * height).min(1.0);
        let (mut slope, mut crest, mut turn) = (relief.slope, 0.0, Vec2::X);
        for (spacing, steepness, weight) in GULLIES {
            let shown = (spacing / (2.0 * blur) - 1.0).min(1.0);
            if shown <= 0.0 {
                break;
            }
            // Each size runs down the slope that the larger ones leave, so they branch as valleys do.
            turn = TURN.rotate(turn);
            let across = slope.perp() / (slope.length() + 0.01 + 0.08 * ruggedness);
            let (rise, side) = self.gully(turn.rotate(relief.point) / spacing, turn.rotate(across));
            slope += across * (side * steepness * ruggedness * shown);
            crest += rise * weight * shown;
        }
        Carving { ruggedness, crest, light: slope.dot(SUNLIGHT) / (1.0 + slope.length_squared()).sqrt() }
    }

    /// How high a point is between gully and ridge, and which way that side tilts, each from -1 to 1.
    ///
    /// It is a blend of waves set out from each lattice point.
    #[inline]
    fn gully(&self, point: Vec2, across: Vec2) -> (f32, f32) {
        let (corners, within) = self.land.noise.corners(point);
        let phases = Vec4::new(corners[0].y, corners[1].y, corners[2].y, corners[3].y) * 0.12;
        let along = Vec4::splat(within.dot(across)) - Vec4::new(0.0, across.x, across.y, across.x + across.y);
        let weights = Vec4::from(corner_weights(within.map(ease)));
        let wave = |turns: Vec4| {
            let parts = ((turns.fract_gl() - 0.5).abs() * 4.0 - 1.0) * weights;
            // `dot` adds these in another order on each family of processors.
            (parts.x + parts.z) + (parts.y + parts.w)
        };
        let (rise, side) = (wave(along + phases - 0.25), wave(along + phases));
        // Flat sides with a sharp crease look more like rock than a plain wave does.
        (1.4 * rise, side / (side.abs() + 0.16))
    }
}

pub(super) fn nodes(atlas: &Atlas, shore: &Grid<Cell, f32>) -> Grid<Cell, Vec4> {
    let height = |cell| atlas.elevation.clamped(cell).max(0.0);
    Grid::from_fn(shore.area(), |cell| {
        let rise = |dx, dy| height(cell.offset(dx, dy)) - height(cell.offset(-dx, -dy));
        let slope = Vec2::new(rise(1, 0), rise(0, 1)) * EXAGGERATION / 2.0;
        let slope = slope * (1.0 + GENTLE / (GENTLE + slope.length()));
        Vec4::new(shore[cell], atlas.elevation[cell], slope.x, slope.y)
    })
}
