//! Warps the smooth outline of the lands with noise, to make gulfs, capes, sounds and small islands.

use super::{Brief, coast, lands::Shapes};
use crate::{
    prelude::*,
    stages::mean_side,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, point, ramp, squared},
    },
};

#[derive(Clone, Default)]
struct Plan {
    /// How far the cell is inland, before the sea level is chosen.
    inland: f32,
    /// The distance to water that is kept at any sea level: straits, and the map's edge.
    limit: f32,
}

/// Roughly how many cells each cell is inland.
pub(super) fn outline(shapes: &Shapes, brief: &Brief) -> Raster {
    let Brief { seed, cells, kind, .. } = *brief;
    let girth = shapes.girth;
    let noise = |purpose, longest, shortest, gain| {
        Fractal::new(seed.branch(purpose), longest, shortest, gain).over(cells)
    };
    let [east, south] = ["warp east", "warp south"].map(|axis| noise(axis, girth * 2.2, girth * 0.25, 0.55));
    let gulfs = noise("gulfs", girth * 1.3, 12.0, 0.68);
    let coves = noise("coves", 11.0, 2.7, 0.58);
    let sounds = noise("sounds", girth.min(22.0), 5.0, 0.42);
    let cragginess = noise("cragginess", girth * 2.0, girth, 0.5);
    let shyness = noise("shyness", mean_side(cells) / 6.0, 8.0, 0.6);
    let roughness = girth * (0.3 + 0.8 * kind.raggedness.get());
    let cove_depth = (roughness * 0.42).min(7.0);

    let plan = raster::compute(cells, |cell| {
        let warped = point(cell) + Vec2::new(east[cell], south[cell]) * girth * 0.65;
        let gulf = gulfs[cell] * roughness;
        // Some coasts are long beaches, and others are broken by sounds that part islands from the shore.
        let crags = ramp(-0.25, 0.45, cragginess[cell]);
        let sound = (1.0 - sounds[cell].abs() / 0.22).max(0.0) * crags * crags;
        let detail = coves[cell] * cove_depth * (0.45 + 0.9 * crags) - sound * cove_depth * 1.3;

        let strait = 1.5 * shapes.beyond_strait(warped + coves[cell] * 2.0) + detail.min(0.0);
        let inland_sea = shapes.hollow.map_or(f32::MAX, |radius| {
            let from_middle = (warped / brief.extent() - 0.5).length();
            (from_middle - 0.85 * radius) * brief.extent().min_element() + 1.2 * gulf
        });
        let limit = (clearance(brief, point(cell), shyness[cell]).min(inland_sea) + detail).min(strait);
        Plan { inland: shapes.depth(warped) + gulf + detail, limit }
    });
    let unflooded = plan.map(|plan| if plan.limit < 0.0 { f32::MIN } else { plan.inland });
    let level = coast::level(&unflooded, brief.sea_cells()).max(-mean_side(cells));
    plan.map(|plan| soft_min(plan.inland - level, plan.limit))
}

/// How far a point is inside a wandering frame with round corners, which keeps the land off the map's edge.
fn clearance(brief: &Brief, at: Vec2, shyness: f32) -> f32 {
    let half = brief.extent() / 2.0;
    let room = half.min_element() * brief.sea_share.min(0.6);
    let radius = 0.9 * room;
    let corner = (at - half).abs() - half + radius;
    let inset = radius - corner.max(Vec2::ZERO).length() - corner.max_element().min(0.0);
    let frame = inset - room * (0.06 + 0.42 * ramp(-0.5, 1.0, shyness));
    // The outermost cells stay sea, whatever is added later.
    let moat = (0.3 * room).min(6.0);
    1.5 * frame - 4.0 * squared((moat - brief.inset(at)).max(0.0))
}

/// A smooth minimum.
fn soft_min(a: f32, b: f32) -> f32 {
    const BLEND: f32 = 3.0;
    a.min(b) - squared((BLEND - (a - b).abs()).max(0.0)) / (4.0 * BLEND)
}
