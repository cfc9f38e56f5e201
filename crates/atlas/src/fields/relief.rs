//! The height of the land, and the light on its ridges and gullies.

use burgage_grid::{Cell, Coord, Grid, Vec2};
use glam::Vec4;

use super::{
    Fields,
    noise::TURN,
    spline::{Between, corner_weights, ease, split},
};
use crate::Atlas;

/// How steep a rise of the whole range of elevation across one cell would look.
const EXAGGERATION: f32 = 11.0;
/// The spacing in tiles of each size of gully, and how deep it cuts.
const GULLIES: [(f32, f32); 4] = [(120.0, 0.55), (58.0, 0.55), (27.0, 0.42), (13.0, 0.3)];

/// The smooth lie of the land at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relief {
    /// The same as [`Fields::shore`].
    pub shore: f32,
    /// On the scale of [`Atlas::elevation`].
    pub elevation: f32,
    slope: Vec2,
}

impl Fields {
    #[inline]
    pub fn relief(&self, point: Vec2) -> Relief {
        let node = Between::new(point).smooth(&self.land.nodes);
        Relief { shore: self.roughen(point, node.x), elevation: node.y, slope: Vec2::new(node.z, node.w) }
    }

    /// How a sun in the north-west lights the ground: from -1 in deep shade, through 0 on the flat, to 1.
    #[inline]
    pub fn light(&self, point: Vec2, relief: &Relief, blur: f32) -> f32 {
        let height = relief.elevation.max(0.0);
        let ruggedness = (0.03 + 0.75 * relief.slope.length() + 0.7 * height * height).min(0.9);
        let (mut slope, mut turn) = (relief.slope, Vec2::X);
        for (spacing, depth) in GULLIES {
            let shown = (spacing / blur.max(0.1) / 2.0 - 1.0).min(1.0);
            if shown <= 0.0 {
                break;
            }
            // Each size runs down the slope that the larger ones leave, so they branch as valleys do.
            turn = TURN.rotate(turn);
            let across = slope.perp() / (slope.length() + 0.02);
            let side = self.gully_side(turn.rotate(point) / spacing, turn.rotate(across));
            slope += across * (side * depth * ruggedness * shown);
        }
        slope.dot(Vec2::new(0.75, 0.66)) / (1.0 + slope.length_squared()).sqrt()
    }

    /// Which side of a gully a point is on, from -1 to 1: a blend of waves set out from each lattice point.
    #[inline]
    fn gully_side(&self, point: Vec2, across: Vec2) -> f32 {
        let (corners, within) = self.land.noise.corners(point);
        let phases = Vec4::new(corners[0].y, corners[1].y, corners[2].y, corners[3].y) * 0.12;
        let along = Vec4::splat(within.dot(across)) - Vec4::new(0.0, across.x, across.y, across.x + across.y);
        let turns = Vec4::from((along + phases).to_array().map(|turns| split(turns).1));
        let triangle = (turns - 0.5).abs() * 4.0 - 1.0;
        let blend = triangle.dot(corner_weights(within.map(ease)).into());
        // Flat sides that meet in a crease read as rock, where a plain wave reads as cloth.
        (blend * 2.6).clamp(-1.0, 1.0)
    }
}

pub(super) fn nodes(atlas: &Atlas, shore: &Grid<Cell, f32>) -> Grid<Cell, Vec4> {
    let height = |cell| atlas.elevation.clamped(cell).max(0.0);
    Grid::from_fn(shore.area(), |cell| {
        let rise =
            |dx, dy| (height(cell.offset(dx, dy)) - height(cell.offset(-dx, -dy))) * EXAGGERATION / 2.0;
        Vec4::new(shore[cell], atlas.elevation[cell], rise(1, 0), rise(0, 1))
    })
}
