//! Turns a chain of cells into a smooth line through world space.

use crate::prelude::*;

/// A line has this many points for each step from cell to cell, and one more at its end.
pub(crate) const POINTS_PER_STEP: usize = 4;

/// Where a line should pass, and by how many tiles it may miss.
#[derive(Clone, Copy)]
pub(crate) struct Knot {
    pub(crate) at: Vec2,
    pub(crate) leeway: f32,
    /// How far the line is pushed aside here once it has been pulled straight.
    pub(crate) sway: Vec2,
}

impl Knot {
    pub(crate) fn near(at: Vec2, leeway: f32) -> Self {
        Self { at, leeway, sway: Vec2::ZERO }
    }

    pub(crate) fn fixed(at: Vec2) -> Self {
        Self::near(at, 0.0)
    }
}

/// A line from the first knot to the last. More `passes` pull it straighter.
pub(crate) fn through(knots: &[Knot], passes: u32) -> Vec<Vec2> {
    let points = relaxed(knots, passes);
    let last = points.len() - 1;
    // A short tangent keeps the curve from swinging wide where there is no room.
    let tangent = |index: usize| {
        let chord = points[(index + 1).min(last)] - points[index.saturating_sub(1)];
        (chord / 2.0).clamp_length_max(6.0 + 4.0 * knots[index].leeway)
    };
    let mut line = Vec::with_capacity(last * POINTS_PER_STEP + 1);
    for index in 0..last {
        let (from, leave, arrive) = (points[index], tangent(index), tangent(index + 1));
        let chord = points[index + 1] - from;
        line.extend((0..POINTS_PER_STEP).map(|part| {
            let t = part as f32 / POINTS_PER_STEP as f32;
            from + chord * t * t * (3.0 - 2.0 * t) + (leave * (1.0 - t) - arrive * t) * t * (1.0 - t)
        }));
    }
    line.push(points[last]);
    line
}

fn relaxed(knots: &[Knot], passes: u32) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = knots.iter().map(|knot| knot.at).collect();
    for _ in 0..passes {
        let mut before = points[0];
        for index in 1..points.len() - 1 {
            let (knot, here) = (knots[index], points[index]);
            let smooth = (before + here * 2.0 + points[index + 1]) / 4.0;
            points[index] = knot.at + (smooth - knot.at).clamp_length_max(knot.leeway);
            before = here;
        }
    }
    points.iter().zip(knots).map(|(point, knot)| point + knot.sway).collect()
}
