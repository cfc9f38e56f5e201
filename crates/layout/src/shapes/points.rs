//! Buildings whose corners are thrown at random, a minimum distance apart, and joined by walls.

use burgage_grid::{Area, Stream, Tile, Vec2};
use rand::RngExt;

use super::{Floor, Shaper, filled};

/// In a room that runs from -1 to 1.
const LEAST_APART: f32 = 0.75;
const MOST_POINTS: usize = 7;
const THROWS: usize = 24;

pub(super) struct Points;

impl Shaper for Points {
    fn least_room(&self) -> i32 {
        5
    }

    fn draw(&self, room: Area<Tile>, rng: &mut Stream) -> Floor {
        // One point lands well inside each quarter, which parts the four by more than the least distance.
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
}
