//! The regular shapes of great works.

use super::Floor;
use crate::prelude::*;

/// A nave that runs back from the street between two towers, with two arms and a rounded end.
pub(super) fn cross(room: Area<Tile>, rng: &mut Stream) -> Floor {
    let (width, depth) = (room.width as f32, room.height as f32);
    let (half, crossing) = ((width * 0.2).round() + 0.5, depth * rng.random_range(0.56..0.64));
    Grid::from_fn(room, |tile| {
        let at = tile.centre() - room.min.corner();
        let (aside, past) = ((at.x - width / 2.0).abs(), (at.y - (depth - half)).max(0.0));
        Vec2::new(aside, past).length() <= half
            || (at.y - crossing).abs() <= half - 1.0
            || at.y <= half - 1.0 && aside <= half + 2.0
    })
}

pub(super) fn oval(room: Area<Tile>) -> Floor {
    let half = Vec2::new(room.width as f32, room.height as f32) / 2.0;
    Grid::from_fn(room, |tile| ((tile.centre() - room.min.corner() - half) / (half + 0.3)).length() <= 1.0)
}
