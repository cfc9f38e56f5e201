//! Gives the land its plains, hills and peaks, and the sea its shelves and deeps.

use super::{Brief, SHORE_HEIGHT, Terrain};
use crate::{
    prelude::*,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, point, ramp},
    },
};

/// How high each cell would be as land, away from any shore.
pub(super) fn inland(uplift: &Raster, brief: &Brief) -> Raster {
    let Brief { seed, cells, kind, .. } = *brief;
    let scale = brief.scale();
    let uplands = Fractal::new(seed.branch("uplands"), 60.0 * scale, 16.0, 0.55).over(cells);
    let swells = Fractal::new(seed.branch("swells"), 32.0, 16.0, 0.7).over(cells);
    let (hills, peaks) = (Fractal::new(seed.branch("hills"), 11.0, 2.5, 0.6), peaks(brief));
    let more_upland = 0.8 * kind.upland.get() + 0.25 * (brief.mountains - 1.0);
    raster::compute(cells, |cell| {
        let (at, upland) = (point(cell), ramp(-0.1, 0.7, uplands[cell] + more_upland));
        let hill = hills.at(at);
        let plain = 0.04 + 0.035 * swells[cell];
        let rolling =
            upland * (0.13 + 0.1 * kind.upland.get() + 0.04 * swells[cell]) + hill * (0.014 + 0.085 * upland);
        let lift = raster::sample(uplift, at + Vec2::new(swells[cell] + hill * 0.6, uplands[cell]) * 3.0);
        let mountain = if lift > 0.0 { lift * mountain(&peaks, at) * scale.min(1.0) } else { 0.0 };
        (plain + rolling).max(0.008 + 0.004 * hill) + mountain
    })
}

pub(super) fn peaks(brief: &Brief) -> Fractal {
    Fractal::new(brief.seed.branch("peaks"), 13.0 * brief.scale().max(0.6), 3.0, 0.6)
}

/// The height of a range whose uplift is 1.
pub(super) fn mountain(peaks: &Fractal, at: Vec2) -> f32 {
    0.35 + 1.25 * peaks.ridged(at)
}

pub(super) fn elevation(is_land: &Grid<Cell, bool>, terrain: &Terrain, brief: &Brief) -> Raster {
    let (Terrain { outline, heights }, scale) = (terrain, brief.scale());
    let shore = shore_distances(is_land, outline);
    let shelves = Fractal::new(brief.seed.branch("shelves"), 60.0 * scale, 16.0, 0.6).over(brief.cells);
    let land = |cell: Cell| {
        let inland = shore[cell];
        // Plains hardly slope to the nearest coast, so their rivers go a long way round and gather others.
        let slope = 0.012 * inland / (inland + 16.0 * scale);
        // Land rises from the shore over a few cells, and a silted pool stays a hollow.
        let rise =
            inland / (inland + 1.2) * (0.25 + 0.75 * ramp(-1.5, 1.5, outline[cell]).max(1.0 - inland / 3.0));
        let height = (heights[cell] + slope) * rise;
        // Compresses the highest peaks towards 1 instead of clipping them.
        if height > 0.75 { 1.0 - 0.0625 / (height - 0.5) } else { height }.max(SHORE_HEIGHT)
    };
    let sea = |cell: Cell| {
        let out = (shore[cell] + (-outline[cell]).clamp(0.0, 1.5 * shore[cell])) / 2.0;
        let shelf = (7.0 + 8.0 * shelves[cell]).max(2.0) * scale.sqrt();
        let depth = 0.12 * out / (out + 5.0) + 0.88 * ramp(0.0, 1.0, out / (out + 1.6 * shelf));
        -depth.max(SHORE_HEIGHT)
    };
    raster::compute(brief.cells, |cell| if is_land[cell] { land(cell) } else { sea(cell) })
}

/// The same coast, with each cell's true distance from it.
pub(super) fn in_cells(outline: &Raster) -> Raster {
    let shore = shore_distances(&outline.map(|&height| height >= 0.0), outline);
    raster::compute(
        outline.area(),
        |cell| if outline[cell] >= 0.0 { shore[cell] } else { -shore[cell].max(0.01) },
    )
}

/// How far each cell is from the coast, which lies where the outline crosses 0 between two cells.
fn shore_distances(is_land: &Grid<Cell, bool>, outline: &Raster) -> Raster {
    raster::grow_distances(raster::compute(is_land.area(), |cell| {
        let mut nearest = (is_land.area().width + is_land.area().height) as f32;
        for side in [cell.offset(0, -1), cell.offset(-1, 0), cell.offset(1, 0), cell.offset(0, 1)] {
            if is_land.get(side) == Some(&!is_land[cell]) {
                let (here, there) = (outline[cell].abs(), outline[side].abs());
                nearest = nearest.min(here / (here + there + f32::EPSILON));
            }
        }
        nearest
    }))
}
