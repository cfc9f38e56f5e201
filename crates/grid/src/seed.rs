//! Seeds that branch by purpose and id, so that no random choice disturbs another.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use crate::Coord;

/// A generator whose output is the same in every release of `rand`.
pub type Stream = Xoshiro256PlusPlus;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed(u64);

impl Seed {
    /// Spaces around the text are ignored.
    pub fn from_text(text: &str) -> Self {
        Self(0).branch(text.trim())
    }

    /// The seed for one named purpose.
    #[inline]
    pub fn branch(self, purpose: &str) -> Self {
        purpose.bytes().fold(self.with(purpose.len() as u64), |seed, byte| seed.with(u64::from(byte)))
    }

    /// The seed for one id, turn or attempt. This is the SplitMix64 mixer.
    #[inline]
    pub const fn with(self, number: u64) -> Self {
        let mut z = self.0.wrapping_add(number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(z ^ (z >> 31))
    }

    /// The seed for one position.
    #[inline]
    pub fn at(self, position: impl Coord) -> Self {
        let (x, y) = position.xy();
        self.with(u64::from(x as u32) << 32 | u64::from(y as u32))
    }

    pub fn stream(self) -> Stream {
        Stream::seed_from_u64(self.0)
    }

    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// One draw from `0.0..1.0`, where a whole stream would be too much.
    #[inline]
    pub fn unit(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// One draw from `0..count`.
    #[inline]
    pub fn below(self, count: usize) -> usize {
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    /// One of several things. There must be at least one.
    pub fn pick<T, const N: usize>(self, things: [T; N]) -> T {
        things.into_iter().nth(self.below(N)).expect("there is something to pick")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Area, Tile};

    #[test]
    fn positions_of_neighbouring_seeds_never_collide() {
        let area = Area::around(Tile::new(0, 0), 40);
        let seeds: HashSet<_> = (0..8)
            .flat_map(|n| area.iter().map(move |tile| Seed::from_text(&n.to_string()).at(tile)))
            .collect();
        assert_eq!(seeds.len(), 8 * area.len());
    }

    #[test]
    fn only_spaces_around_the_text_are_ignored() {
        assert_eq!(Seed::from_text("  old oak\t"), Seed::from_text("old oak"));
        assert_ne!(Seed::from_text("oldoak"), Seed::from_text("old oak"));
    }
}
