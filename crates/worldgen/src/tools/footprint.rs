//! The cells that a brush's stroke covers.

use burgage_atlas::Stroke;

use super::{
    fractal::Fractal,
    raster::{self, Raster, point},
};
use crate::prelude::*;

/// How far a ragged edge may stray, as a share of the radius.
const RAGGEDNESS: f32 = 0.4;

/// Each nearby cell's distance from the stroke's path, in radii. Noise moves it, so that no edge looks ruled.
pub(crate) fn footprint(stroke: &Stroke, map: Area<Cell>, seed: Seed) -> Raster {
    let radius = f32::from(stroke.radius);
    let reach = (radius * (1.0 + 1.5 * RAGGEDNESS)) as i32 + 2;
    let area = Area::bounding(stroke.path.iter().copied()).unwrap_or_default().grown(reach).intersection(map);
    let mut distances = Grid::filled(area, f32::MAX);
    let next = stroke.path.iter().skip(1).chain(stroke.path.last());
    for (&from, &to) in stroke.path.iter().zip(next) {
        let (start, run) = (point(from), point(to) - point(from));
        for cell in Area::spanning(from, to).grown(reach).intersection(area).iter() {
            let along = ((point(cell) - start).dot(run) / run.length_squared().max(1.0)).clamp(0.0, 1.0);
            distances[cell] = distances[cell].min(point(cell).distance(start + run * along));
        }
    }
    let noise = Fractal::new(seed.branch("strokes"), 2.2 * radius, 2.7_f32.max(radius / 12.0), 0.62);
    raster::compute(area, |cell| match distances[cell] {
        far if far > reach as f32 => f32::MAX,
        near => near / radius + RAGGEDNESS * noise.at(point(cell)) * raster::ramp(0.0, 0.6, near / radius),
    })
}

/// The cells that a stroke covers, each with its strength there from 0 to 1.
pub(crate) fn covered(footprint: &Raster) -> impl Iterator<Item = (Cell, f32)> {
    footprint.iter().filter(|(_, out)| **out < 1.0).map(|(cell, &out)| (cell, raster::ramp(1.0, 0.25, out)))
}
