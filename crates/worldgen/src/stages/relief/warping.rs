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
    /// The most and the least that it may be afterwards: straits and the map's edge stay wet, and spines dry.
    most: f32,
    least: f32,
}

/// Roughly how many cells each cell is inland, where the sea has its usual share.
pub(super) fn outline(shapes: &Shapes, brief: &Brief) -> Raster {
    let Brief { seed, cells, kind, .. } = *brief;
    let (girth, side) = (shapes.girth, mean_side(cells));
    let noise = |purpose, longest, shortest, gain| {
        Fractal::new(seed.branch(purpose), longest, shortest, gain).over(cells)
    };
    let [east, south] = ["warp east", "warp south"].map(|axis| noise(axis, girth * 2.2, girth * 0.25, 0.55));
    let gulfs = noise("gulfs", girth * 1.3, 12.0, 0.68);
    let coves = noise("coves", 11.0, 2.7, 0.58);
    let sounds = noise("sounds", girth.min(22.0) * (1.0 + 0.7 * kind.fjords.get()), 5.0, 0.42);
    let cragginess = noise("cragginess", girth * 2.0, girth, 0.5);
    let shyness = noise("shyness", side / 3.0, 16.0, 0.6);
    let roughness = girth * (0.3 + 0.8 * kind.raggedness.get());
    let (cove_depth, fjords) = ((roughness * 0.42).min(7.0), kind.fjords.get());
    let plan = raster::compute(cells, |cell| {
        let warped = point(cell) + Vec2::new(east[cell], south[cell]) * girth * 0.65;
        // Some coasts are long beaches, and others are broken by sounds that part islands from the shore.
        let crags = ramp(-0.25, 0.45, cragginess[cell] + fjords);
        let sound = (1.0 - sounds[cell].abs() / 0.22).max(0.0) * crags * crags;
        let cut = cove_depth * 1.3 + 2.6 * girth * fjords;
        let detail = coves[cell] * cove_depth * (0.45 + 0.9 * crags)
            - sound * cut * if kind.ring { -1.0 } else { 1.0 };
        let strait = 1.5 * shapes.beyond_strait(warped + coves[cell] * 2.0) + detail.min(0.0);
        let frame = if kind.spines.is_empty() {
            clearance(brief, point(cell), shyness[cell]) + detail
        } else {
            f32::MAX
        };
        let least = shapes.in_core(warped + coves[cell] * 3.0) - cut * sound * fjords;
        Plan {
            inland: shapes.depth(warped) + gulfs[cell] * roughness + detail,
            most: frame.min(strait),
            least,
        }
    });
    let below = if kind.ring { 1.0 - brief.usual_sea } else { brief.usual_sea };
    let unflooded = plan.map(|plan| if plan.most < 0.0 { f32::MIN } else { plan.inland });
    let level = coast::level(&unflooded, (cells.len() as f32 * below) as usize).max(-side);
    raster::compute(cells, |cell| {
        let Plan { inland, most, least } = plan[cell];
        let inland = soft_min(inland - level, most).max(least) * if kind.ring { -1.0 } else { 1.0 };
        // Some shores are steep and others shelve, so another sea level does not merely fatten every land.
        let steepness = 1.0 + 1.5 * ramp(2.0, 14.0, inland.abs()) * shyness[cell].clamp(-0.45, 1.0);
        inland * steepness
    })
}

/// How far a point is inside a wandering frame with round corners, which keeps the land off the map's edge.
fn clearance(brief: &Brief, at: Vec2, shyness: f32) -> f32 {
    let half = brief.extent() / 2.0;
    let room = half.min_element() * brief.usual_sea.min(0.6);
    let radius = 0.9 * room;
    let corner = (at - half).abs() - half + radius;
    let inset = radius - corner.max(Vec2::ZERO).length() - corner.max_element().min(0.0);
    1.5 * (inset - room * (0.15 + 0.33 * ramp(-0.5, 1.0, shyness)))
}

/// A smooth minimum.
fn soft_min(a: f32, b: f32) -> f32 {
    const BLEND: f32 = 3.0;
    a.min(b) - squared((BLEND - (a - b).abs()).max(0.0)) / (4.0 * BLEND)
}
