//! Gives the land its plains, hills and peaks, and the sea its shelves and deeps.

use super::{Brief, SHORE_HEIGHT};
use crate::{
    prelude::*,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, point, ramp},
    },
};

pub(super) fn elevation(
    is_land: &Grid<Cell, bool>,
    outline: &Raster,
    uplift: &Raster,
    brief: &Brief,
) -> Raster {
    let Brief { seed, cells, .. } = *brief;
    let scale = brief.scale();
    let shore = shore_distances(is_land, outline);
    let uplands = Fractal::new(seed.branch("uplands"), 60.0 * scale, 16.0, 0.55).over(cells);
    let swells = Fractal::new(seed.branch("swells"), 32.0, 16.0, 0.7).over(cells);
    let hills = Fractal::new(seed.branch("hills"), 11.0, 2.5, 0.6);
    let peaks = Fractal::new(seed.branch("peaks"), 13.0 * scale.max(0.6), 3.0, 0.6);

    let land = |cell: Cell| {
        let (at, inland) = (point(cell), shore[cell]);
        let (upland, hill) = (ramp(-0.1, 0.7, uplands[cell]), hills.at(at));
        // Plains hardly slope to the nearest coast, so their rivers go a long way round and gather others.
        let plain = 0.04 + 0.012 * inland / (inland + 16.0 * scale) + 0.035 * swells[cell];
        let rolling = upland * (0.13 + 0.04 * swells[cell]) + hill * (0.014 + 0.085 * upland);
        let lift = raster::sample(uplift, at + Vec2::new(swells[cell] + hill * 0.6, uplands[cell]) * 3.0);
        let mountain =
            if lift > 0.0 { lift * (0.35 + 1.25 * peaks.ridged(at)) * scale.min(1.0) } else { 0.0 };
        // Land rises from the shore over a few cells, and a silted pool stays a hollow.
        let rise =
            inland / (inland + 1.2) * (0.25 + 0.75 * ramp(-1.5, 1.5, outline[cell]).max(1.0 - inland / 3.0));
        let height = ((plain + rolling).max(0.008 + 0.004 * hill) + mountain) * rise;
        // Compresses the highest peaks towards 1 instead of clipping them.
        if height > 0.75 { 1.0 - 0.0625 / (height - 0.5) } else { height }.max(SHORE_HEIGHT)
    };
    let sea = |cell: Cell| {
        let out = (shore[cell] + (-outline[cell]).clamp(0.0, 1.5 * shore[cell])) / 2.0;
        let shelf = (7.0 + 7.0 * uplands[cell] + 3.0 * swells[cell]).max(2.0) * scale.sqrt();
        let depth = 0.12 * out / (out + 5.0) + 0.88 * ramp(0.0, 1.0, out / (out + 1.6 * shelf));
        -depth.max(SHORE_HEIGHT)
    };
    raster::compute(cells, |cell| if is_land[cell] { land(cell) } else { sea(cell) })
}

/// How far each cell is from the coast, which lies where the outline crosses 0 between two cells.
fn shore_distances(is_land: &Grid<Cell, bool>, outline: &Raster) -> Raster {
    raster::grow_distances(raster::compute(is_land.area(), |cell| {
        let mut nearest = f32::MAX;
        for side in [cell.offset(0, -1), cell.offset(-1, 0), cell.offset(1, 0), cell.offset(0, 1)] {
            if is_land.get(side) == Some(&!is_land[cell]) {
                let (here, there) = (outline[cell].abs(), outline[side].abs());
                nearest = nearest.min(here / (here + there + f32::EPSILON));
            }
        }
        nearest
    }))
}
