//! Walls, fences and the like: a plan that joins its neighbours, raised to a height.

use super::{Quarters, offset_from, seamless};
use crate::{
    pixels::{CLEAR, Pixel, Sample, in_light, opaque, outline_of, paint, shadow},
    prelude::*,
    sheet::SIDE,
    source::{
        Drawing,
        schema::{Plan, Rim, Solid},
    },
};

/// How thick a parapet is, in pixels.
const PARAPET: f32 = 4.2;
/// In pixels. It is also the furthest outside a piece that `raise` reads the plan.
const LONGEST_SHADOW: i32 = 6;
/// How far an opening reaches from the middle of its tile.
const DOORWAY: f32 = 7.0;
/// How much of its tiles a rough plan leaves free, and how far its edge wanders.
const ROUGH: (f32, f32) = (2.5, 1.6);

/// One piece of a solid. Drawn from north to south, each hides the faces behind it.
///
/// It runs up to the opening of a `doorway` in one of the other quarters.
pub(crate) fn raise(
    solid: &Solid,
    [top, face]: &[RgbaImage; 2],
    quarters: Quarters,
    doorway: Option<usize>,
) -> Drawing {
    let (height, seed) = (solid.height.get(), Seed::from_text("rubble"));
    let rough = |x: i32, y: i32| match solid.rim {
        Rim::Ragged => seamless(seed, 0, x & 15, y & 15, 4),
        _ => 0.0,
    };
    let measure = |x: i32, y: i32| match doorway {
        None => plan_depth(solid.plan, quarters, x, y) + 1.5 * rough(x, y),
        Some(door) => {
            let (dx, dy) = offset_from(door, x.clamp(0, SIDE - 1), y.clamp(0, SIDE - 1));
            plan_depth(solid.plan, Quarters(quarters.0 | 1 << door), x, y).min(dx.max(dy) - DOORWAY)
        }
    };
    // Computed once, as each pixel reads many of its neighbours.
    let depths =
        Grid::from_fn(Area::new(Tile::new(0, 0), SIDE, SIDE).grown(LONGEST_SHADOW), |at| measure(at.x, at.y));
    let depth = |x: i32, y: i32| depths[Tile::new(x, y)];
    let mut image = paint(SIDE, SIDE + height, |x, y| {
        let is_shaded = |step| depth(x - step, y - height - step / 2) > 0.0;
        let is_hidden = solid.buried && quarters == Quarters::ALL;
        if y >= height && !is_hidden && (1..=(height / 3 + 1).min(LONGEST_SHADOW)).any(is_shaded) {
            shadow(0.28)
        } else {
            CLEAR
        }
    });
    for (x, y) in (0..SIDE * SIDE).map(|n| (n % SIDE, n / SIDE)).filter(|&(x, y)| depth(x, y) > 0.0) {
        let sunk = ((rough(x, y) + 0.3).max(0.0) * 0.5 * height as f32) as i32;
        let coping = solid.coping.filter(|_| depth(x, y) < PARAPET).map(|colour| opaque(colour.0));
        image.dab(x, y + sunk, rimmed(coping.unwrap_or(top.tiled(x, y)), solid.rim, x, y, &depth));
        if depth(x, y + 1) > 0.0 && solid.rim != Rim::Ragged {
            continue;
        }
        let light = 1.0 + 0.1 * (depth(x + 1, y) - depth(x - 1, y)).clamp(-2.0, 0.6);
        let is_end = |dx| depth(x + dx, y - 2) <= 0.0;
        for below in sunk + 1..=height {
            let pixel = in_light(face.tiled(x, below - height - 1), light);
            let is_edge =
                solid.rim != Rim::Bare && pixel[3] == 255 && (below == height || is_end(-1) || is_end(1));
            image.dab(x, y + below, if is_edge { outline_of(pixel) } else { pixel });
        }
    }
    Drawing { image, foot: (0, SIDE + height) }
}

/// How far inside the plan a pixel is. Beyond the piece, the plan runs straight on.
fn plan_depth(plan: Plan, quarters: Quarters, x: i32, y: i32) -> f32 {
    let reach = match plan {
        Plan::Lines(reach) => reach,
        Plan::Mass => return quarters.depth(x.max(-1), y.max(-1), 0.0) + 0.25,
        Plan::Rough => {
            let wander = seamless(Seed::from_text("rock"), 0, x & 15, y & 15, 4);
            return quarters.depth(x.clamp(0, SIDE - 1), y.clamp(0, SIDE - 1), 0.4) - ROUGH.0
                + ROUGH.1 * wander;
        }
    };
    let from_line = |quarter: usize| {
        let (dx, dy) = offset_from(quarter, x.clamp(0, SIDE - 1), y.clamp(0, SIDE - 1));
        let unless_joined = |offset: f32, other| if quarters.has(quarter ^ other) { 0.0 } else { offset };
        unless_joined(dx, 1).max(dy).min(unless_joined(dy, 2).max(dx))
    };
    match quarters {
        Quarters::ALL if reach.get() > 2 => f32::from(u8::MAX),
        _ => reach.get() as f32 - (0..4).filter(|&n| quarters.has(n)).map(from_line).fold(99.0, f32::min),
    }
}

/// A pixel of a level top, with whatever runs round its edge.
pub(crate) fn rimmed(pixel: Pixel, rim: Rim, x: i32, y: i32, depth: &impl Fn(i32, i32) -> f32) -> Pixel {
    let here = depth(x, y);
    let (runs_across, runs_down) = (depth(x, y + 1) != depth(x, y - 1), depth(x + 1, y) != depth(x - 1, y));
    let along = if runs_down && !runs_across { y } else { x };
    match rim {
        Rim::Bare => pixel,
        Rim::Outlined | Rim::Ragged if here < 1.0 && depth(x, y + 1) <= 0.0 => in_light(pixel, 1.1),
        _ if here < 1.0 => outline_of(pixel),
        Rim::Outlined | Rim::Ragged => pixel,
        Rim::Stakes if here < PARAPET => in_light(pixel, [0.55, 1.2, 1.0, 0.8][(along & 3) as usize]),
        Rim::Battlements if here < PARAPET && (3..6).contains(&(along & 7)) => {
            in_light(pixel, if along & 7 == 3 { 0.5 } else { 0.68 })
        }
        _ if here < PARAPET => in_light(pixel, 1.14),
        _ if depth(x, y - 2) < PARAPET || depth(x - 1, y) < PARAPET => in_light(pixel, 0.62),
        _ if depth(x - 3, y - 4) < PARAPET => in_light(pixel, 0.78),
        _ => in_light(pixel, 0.9),
    }
}
