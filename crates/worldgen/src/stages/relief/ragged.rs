//! Warps the smooth sketch of the lands out of all recognition, with gulfs, capes, sounds and skerries.

use burgage_grid::Vec2;

use super::{Brief, lands::Shapes};
use crate::{
    stages::mean_side,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, point, ramp},
    },
};

/// Roughly how many cells each cell is inland, before the sea has found its level.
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

    raster::compute(cells, |cell| {
        let warped = point(cell) + Vec2::new(east[cell], south[cell]) * girth * 0.65;
        let mut inland = shapes.depth(warped) + gulfs[cell] * roughness;
        if let Some(radius) = shapes.hollow {
            let from_middle = (warped.midpoint(point(cell)) / brief.extent() - 0.5).length();
            inland -= 3.0 * roughness * ramp(1.1 * radius, 0.3 * radius, from_middle);
        }
        // Some coasts are long beaches, and others are broken by sounds that part islands from the shore.
        let crags = ramp(-0.25, 0.45, cragginess[cell]);
        let sound = (1.0 - sounds[cell].abs() / 0.22).max(0.0) * crags * crags;
        let detail = coves[cell] * cove_depth * (0.45 + 0.9 * crags) - sound * cove_depth * 1.3;
        soft_min(inland, clearance(brief, point(cell), shyness[cell])) + detail
    })
}

/// How far a point is inside a wandering frame with round corners, which keeps the land off the map's edge.
fn clearance(brief: &Brief, at: Vec2, shyness: f32) -> f32 {
    let half = brief.extent() / 2.0;
    let room = half.min_element() * brief.sea_share.min(0.6);
    let radius = 0.9 * room;
    let corner = (at - half).abs() - half + radius;
    let inset = radius - corner.max(Vec2::ZERO).length() - corner.max_element().min(0.0);
    let frame = inset - room * (0.04 + 0.34 * ramp(-0.8, 0.9, shyness));
    // However far the sea falls to find its level, the last cells stay under it.
    let moat = (0.3 * room).min(6.0);
    1.5 * frame - 4.0 * (moat - brief.inset(at)).max(0.0).powi(2)
}

/// The lesser of two, with no crease where they cross.
fn soft_min(a: f32, b: f32) -> f32 {
    const BLEND: f32 = 6.0;
    a.min(b) - (BLEND - (a - b).abs()).max(0.0).powi(2) / (4.0 * BLEND)
}
