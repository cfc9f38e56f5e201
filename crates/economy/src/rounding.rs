//! Turns fractional rates into whole amounts, and noisy amounts into steady averages.

use crate::prelude::*;

/// Rounds up or down by chance, so that a rate of 0.25 a day gives one every four days on average.
pub(crate) struct Rounder(u32);

impl Rounder {
    pub(crate) fn new(seed: Seed) -> Self {
        Self(seed.bits() as u32)
    }

    #[inline]
    pub(crate) fn round(&mut self, amount: f32) -> u32 {
        // Steps of the golden ratio spread the draws evenly.
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        (amount + (self.0 >> 16) as f32 / 65_536.0) as u32
    }
}

/// Moves a running average a share of the way to a new value.
#[inline]
pub(crate) fn ease(average: &mut f32, value: f32, share: f32) {
    let eased = *average + (value - *average) * share;
    // An average that fades for ever would become subnormal, and slow every sum that it enters.
    *average = if eased.abs() < 1e-6 { 0.0 } else { eased };
}
