//! Lines through world space: rivers, roads and sea lanes.

use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Polyline(pub Vec<Vec2>);

impl Polyline {
    pub fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.0.windows(2).map(|pair| (pair[0], pair[1]))
    }

    pub fn length(&self) -> f32 {
        self.segments().map(|(from, to)| from.distance(to)).sum()
    }

    /// The point and unit heading at a distance from the start, clamped to the line's ends.
    pub fn at(&self, mut distance: f32) -> Option<(Vec2, Vec2)> {
        let mut end = None;
        for (from, to) in self.segments() {
            let (heading, length) = ((to - from).normalize_or(Vec2::X), from.distance(to));
            if distance <= length {
                return Some((from + heading * distance.max(0.0), heading));
            }
            distance -= length;
            end = Some((to, heading));
        }
        end
    }

    /// Rounds every corner once by cutting it (Chaikin's method). The ends stay where they are.
    pub fn rounded(&self) -> Self {
        let cuts = self.segments().flat_map(|(from, to)| [from.lerp(to, 0.25), from.lerp(to, 0.75)]);
        Self(self.0.first().copied().into_iter().chain(cuts).chain(self.0.last().copied()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_run_round_corners_and_stop_at_the_ends() {
        let line = Polyline(vec![Vec2::ZERO, Vec2::new(4.0, 0.0), Vec2::new(4.0, 3.0)]);
        assert_eq!(line.length(), 7.0);
        assert_eq!(line.at(-1.0), Some((Vec2::ZERO, Vec2::X)));
        assert_eq!(line.at(5.0), Some((Vec2::new(4.0, 1.0), Vec2::Y)));
        assert_eq!(line.at(9.0), Some((Vec2::new(4.0, 3.0), Vec2::Y)));
    }
}
