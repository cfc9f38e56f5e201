//! Buildings whose walls follow a Koch curve.

use super::{Floor, filled};
use crate::{geometry::edges, prelude::*};

/// Clockwise rings to start from.
const SQUARE: &[(f32, f32)] = &[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
const TRIANGLE: &[(f32, f32)] = &[(0.0, 0.0), (1.0, 0.0), (0.5, 0.866)];
/// What replaces each wall, as distances along it and outwards: Koch's own spike, a square bay, and a recess
/// that leaves bastions on the corners.
const SPIKE: &[(f32, f32)] = &[(0.0, 0.0), (0.333, 0.0), (0.5, 0.289), (0.667, 0.0)];
const BAY: &[(f32, f32)] = &[(0.0, 0.0), (0.3, 0.0), (0.3, 0.25), (0.7, 0.25), (0.7, 0.0)];
const RECESS: &[(f32, f32)] = &[(0.0, 0.0), (0.3, 0.0), (0.3, -0.13), (0.7, -0.13), (0.7, 0.0)];
const CURVES: [(&[(f32, f32)], &[(f32, f32)]); 4] =
    [(TRIANGLE, SPIKE), (SQUARE, SPIKE), (SQUARE, BAY), (SQUARE, RECESS)];
/// The least floor width that gets a second iteration of the curve.
const INTRICATE: i32 = 17;

pub(super) fn draw(room: Area<Tile>, rng: &mut Stream) -> Floor {
    let &(start, motif) = CURVES.choose(rng).unwrap_or(&CURVES[0]);
    let is_intricate = room.width.min(room.height) >= INTRICATE && (start == TRIANGLE || rng.random());
    let mut ring: Vec<_> = start.iter().map(|&corner| Vec2::from(corner)).collect();
    for _ in 0..=usize::from(is_intricate) {
        let bent = |(from, to): (Vec2, Vec2)| {
            motif.iter().map(move |&(along, out)| from + (to - from) * along - (to - from).perp() * out)
        };
        ring = edges(&ring).flat_map(bent).collect();
    }
    filled(&ring, room)
}
