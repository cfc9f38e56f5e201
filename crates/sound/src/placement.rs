//! Where a sound is, as the listener hears it.

use std::f32::consts::FRAC_PI_2;

use burgage_grid::Vec2;

use crate::dsp::{Frame, unit};

/// At this many tiles a sound has half its strength.
const HALVING_TILES: f32 = 8.0;
/// Nothing is wholly in one ear, which is unpleasant in headphones.
const WIDEST_PAN: f32 = 0.85;
/// A sound this many tiles to one side is panned half way.
const PANNING_TILES: f32 = 3.0;
const STRENGTH_THROUGH_WALL: f32 = 0.6;
const CLARITY_THROUGH_WALL: f32 = 0.35;
/// The air takes the treble from a sound this many tiles away as a wall would.
const TILES_LIKE_A_WALL: f32 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// From 0 to 1.
    pub gain: f32,
    /// From 0 for clear to 1 for a dull thud.
    pub muffle: f32,
}

impl Placement {
    /// At the listener, as the interface's sounds are.
    pub const HERE: Self = Self { pan: 0.0, gain: 1.0, muffle: 0.0 };

    /// `offset` is in tiles from the listener, with `x` to the right.
    pub fn at(offset: Vec2, walls: u32) -> Self {
        let (distance, walls) = (offset.length(), walls as f32);
        Self {
            pan: WIDEST_PAN * offset.x / (distance + PANNING_TILES),
            gain: libm::powf(STRENGTH_THROUGH_WALL, walls) / (1.0 + distance / HALVING_TILES),
            muffle: 1.0 - libm::powf(CLARITY_THROUGH_WALL, walls + distance / TILES_LIKE_A_WALL),
        }
    }

    /// The gain in each ear. Their power is the same wherever the sound is panned.
    pub(crate) fn ears(self) -> Frame {
        let (right, left) = libm::sincosf(FRAC_PI_2 * unit((self.pan + 1.0) / 2.0));
        [left, right].map(|ear| ear * unit(self.gain))
    }
}
