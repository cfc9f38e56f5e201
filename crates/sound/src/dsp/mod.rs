//! Units of time and level, and the processors that know nothing of the game.

mod filter;
mod limiter;
mod reverb;

pub(crate) use filter::{Filter, high_pass, low_pass};
pub(crate) use limiter::Limiter;
pub(crate) use reverb::Reverb;

/// Frames a second. Most devices run at this rate, and so need no conversion.
pub const SAMPLE_RATE: u32 = 48_000;
pub(crate) const RATE: f32 = SAMPLE_RATE as f32;

/// A left sample and a right one.
pub type Frame = [f32; 2];

/// The mixer decides what to do once in this many frames.
pub(crate) const BLOCK: usize = 128;
pub(crate) const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE;
pub(crate) type Block = [Frame; BLOCK];
pub(crate) const SILENCE: Block = [[0.0; 2]; BLOCK];

pub(crate) fn frames(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

pub(crate) fn from_decibels(decibels: f32) -> f32 {
    libm::powf(10.0, decibels / 20.0)
}

/// Clamps to `0..=1`, and takes NaN as 0, since one NaN would stay in a filter for ever.
pub(crate) fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
pub(crate) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = unit((value - from) / (to - from));
    share * share * (3.0 - 2.0 * share)
}

/// A block's step toward a target. It covers two thirds of the way in `seconds`, and at last arrives exactly.
pub(crate) fn approach(value: f32, target: f32, seconds: f32) -> f32 {
    if (target - value).abs() < 1e-4 { target } else { lerp(value, target, BLOCK_SECONDS / seconds) }
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The Catmull-Rom curve, at a share of the way from the second sample to the third.
pub(crate) fn interpolate([a, b, c, d]: [f32; 4], share: f32) -> f32 {
    let curve = 2.0 * a - 5.0 * b + 4.0 * c - d + share * (3.0 * (b - c) + d - a);
    b + 0.5 * share * (c - a + share * curve)
}
