//! Buildings whose corners are thrown at random, a minimum distance apart, and joined by walls.

use super::{Floor, filled};
use crate::prelude::*;

/// In a room that runs from -1 to 1.
const LEAST_APART: f32 = 0.75;
const MOST_POINTS: usize = 7;
const THROWS: usize = 24;

pub(super) fn draw(room: Area<Tile>, rng: &mut Stream) -> Floor {
    // One point is placed well inside each quarter, so those four are always far enough apart.
    let mut in_quarter =
        |(x, y): (f32, f32)| Vec2::new(x * rng.random_range(0.45..1.0), y * rng.random_range(0.45..1.0));
    let mut points = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(&mut in_quarter).to_vec();
    let wanted = rng.random_range(points.len()..=MOST_POINTS);
    for _ in 0..THROWS {
        let point = Vec2::new(rng.random_range(-1.2..1.2), rng.random_range(-1.2..1.2));
        if points.len() < wanted
            && point.length() > 0.7
            && points.iter().all(|other| other.distance(point) >= LEAST_APART)
        {
            points.push(point);
        }
    }
    points.sort_by(|a, b| libm::atan2f(a.y, a.x).total_cmp(&libm::atan2f(b.y, b.x)));
    filled(&points, room)
}
