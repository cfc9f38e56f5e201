//! The shapes of ordinary streets: a range with wings, and a house on a corner.

use super::Floor;
use crate::prelude::*;

/// The narrowest floors that have room for a wing in the middle, and for a court between two wings.
const TEE: i32 = 7;
const COURT: i32 = 8;
/// The share of wide houses whose wings reach for the street, round a forecourt.
const FORECOURTS: f64 = 0.25;

pub(super) fn draw(room: Area<Tile>, rng: &mut Stream) -> Floor {
    let (width, depth) = (room.width, room.height);
    let range = rng.random_range((depth * 2 / 5).max(2)..=depth - 2);
    let (wing, pair) = ((width * 3 / 5).max(2), (width - 4) / 2);
    // The columns that the wings take, as two spans.
    let wings = match rng.random_range(0..4) {
        0 | 1 if width >= COURT => [0..pair, width - pair..width],
        2 if width >= TEE => [2..width - 2, 0..0],
        side if side % 2 == 0 => [0..wing, 0..0],
        _ => [width - wing..width, 0..0],
    };
    let has_forecourt = width >= 5 && rng.random_bool(FORECOURTS);
    Grid::from_fn(room, |tile| {
        let row = if has_forecourt { room.max().y - tile.y } else { tile.y - room.min.y };
        row < range || wings.iter().any(|wing| wing.contains(&(tile.x - room.min.x)))
    })
}

/// Cuts off the front corner on one side: west or east.
pub(super) fn corner(room: Area<Tile>, side: Dir) -> Floor {
    let cut = if room.width.min(room.height) >= 5 { 2 } else { 1 };
    let edge = if side == Dir::West { room.min.x } else { room.max().x };
    Grid::from_fn(room, |tile| (tile.x - edge).abs() + tile.y - room.min.y >= cut)
}
