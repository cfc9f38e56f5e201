//! The height of the land, with ridges and gullies.

use burgage_grid::{Cell, Coord, Grid, Vec2};
use glam::Vec4;

use super::{
    Fields,
    lanes::{Points, root},
    noise::{TURN, locate},
    spline::{Between, ease},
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

impl Relief {
    #[inline]
    fn new(point: Vec2, node: Vec4) -> Self {
        let [smooth_shore, elevation, east, south] = node.to_array();
        Self { point, elevation, smooth_shore, slope: Vec2::new(east, south) }
    }
}

/// Gives what [`Fields::relief`] does along rows of points, and saves the work that neighbouring rows share.
pub struct ReliefRows<'a> {
    fields: &'a Fields,
    /// Each column's place to the east, and its part of the spline in the row of cells that was last read.
    columns: Vec<(f32, [Vec4; 4])>,
    cell_row: Option<i32>,
}

impl<'a> ReliefRows<'a> {
    pub fn new(fields: &'a Fields, columns: impl Iterator<Item = f32>) -> Self {
        Self { fields, columns: columns.map(|x| (x, Default::default())).collect(), cell_row: None }
    }

    #[inline]
    pub fn at(&mut self, y: f32) -> impl Iterator<Item = Relief> {
        let row = Between::new(Vec2::new(0.0, y));
        if self.cell_row.replace(row.cell_row()) != self.cell_row {
            for (x, across) in &mut self.columns {
                *across = Between::new(Vec2::new(*x, y)).across(&self.fields.land.nodes);
            }
        }
        self.columns.iter().map(move |&(x, across)| Relief::new(Vec2::new(x, y), row.down(across)))
    }
}

/// At four points.
pub(super) struct Carving {
    /// From 0 on a plain to 1 among peaks.
    pub(super) ruggedness: Vec4,
    /// Positive on a ridge and negative in a gully, with a standard deviation of about 1.
    pub(super) crest: Vec4,
    pub(super) light: Vec4,
}

impl Fields {
    #[inline]
    pub fn relief(&self, point: Vec2) -> Relief {
        Relief::new(point, Between::new(point).smooth(&self.land.nodes))
    }

    #[inline]
    pub(super) fn carve(&self, points: Points, mut slope: Points, elevation: Vec4, blur: f32) -> Carving {
        let height = elevation.max(Vec4::ZERO);
        let ruggedness = (0.025 + 0.8 * slope.length() + 0.9 * height * height).min(Vec4::ONE);
        let (mut crest, mut turn) = (Vec4::ZERO, Vec2::X);
        for (spacing, steepness, weight) in GULLIES {
            let shown = (spacing / (2.0 * blur) - 1.0).min(1.0);
            if shown <= 0.0 {
                break;
            }
            // Each size runs down the slope that the larger ones leave, so they branch as valleys do.
            turn = TURN.rotate(turn);
            let across = slope.perp() / (slope.length() + 0.01 + 0.08 * ruggedness);
            let (rise, side) = self.gully(points.turned(turn) / Vec4::splat(spacing), across.turned(turn));
            slope = slope + across * (side * steepness * ruggedness * shown);
            crest += rise * weight * shown;
        }
        let light = slope.dot(Points::new([SUNLIGHT; 4])) / root(1.0 + slope.dot(slope));
        Carving { ruggedness, crest, light }
    }

    /// How high each point is between gully and ridge, and which way that side tilts, each from -1 to 1.
    ///
    /// It is a blend of waves set out from each lattice point.
    #[inline]
    fn gully(&self, points: Points, across: Points) -> (Vec4, Vec4) {
        let (squares, within) = locate(points);
        let [a, b, c, d] = squares;
        let lattice = [
            self.land.noise.corners(a),
            self.land.noise.corners(b),
            self.land.noise.corners(c),
            self.land.noise.corners(d),
        ];
        let (along, Points { x, y }) = (within.dot(across), within.map(ease));
        let waves = |corner: usize, from: Vec4, weight: Vec4| {
            let phase = Vec4::new(
                lattice[0][corner].y,
                lattice[1][corner].y,
                lattice[2][corner].y,
                lattice[3][corner].y,
            );
            let turns = along - from + phase * 0.12;
            let wave = |turns: Vec4| ((turns.fract_gl() - 0.5).abs() * 4.0 - 1.0) * weight;
            Points { x: wave(turns - 0.25), y: wave(turns) }
        };
        let west = waves(0, Vec4::ZERO, (1.0 - x) * (1.0 - y)) + waves(2, across.y, (1.0 - x) * y);
        let east = waves(1, across.x, x * (1.0 - y)) + waves(3, across.x + across.y, x * y);
        let Points { x: rise, y: side } = west + east;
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
