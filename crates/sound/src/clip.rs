//! A finished mono sound, ready to play.

use std::sync::Arc;

use crate::dsp::{RATE, ease, frames, from_decibels, high_pass, interpolate, peak};

/// Loudness is measured over about as long as the ear sums it.
const LOUDNESS_SECONDS: f32 = 0.15;
const FADE_IN_SECONDS: f32 = 0.001;
const FADE_OUT_SECONDS: f32 = 0.01;

#[derive(Clone)]
pub(crate) struct Clip {
    /// Scaled to fill their 16 bits, which take half the memory of floats.
    samples: Arc<[i16]>,
    scale: f32,
}

impl Clip {
    /// Takes out any offset, fades the ends, and brings the loudest moment to `loudness` decibels of full scale.
    pub(crate) fn new(mut samples: Vec<f32>, loudness: f32) -> Self {
        high_pass(&mut samples, 30.0);
        let last = samples.len().saturating_sub(1);
        for (index, sample) in samples.iter_mut().enumerate() {
            *sample *= ease(0.0, FADE_IN_SECONDS * RATE, index as f32)
                * ease(0.0, FADE_OUT_SECONDS * RATE, (last - index) as f32);
        }
        let peak = peak(&samples);
        if peak < 1e-6 {
            return Self { samples: vec![0; samples.len()].into(), scale: 0.0 };
        }
        let gain = (from_decibels(loudness) / loudest_moment(&samples)).min(1.0 / peak);
        let step = peak / f32::from(i16::MAX);
        Self { samples: samples.iter().map(|sample| (sample / step) as i16).collect(), scale: step * gain }
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.samples.len() as f32 / RATE
    }

    /// The sound at a share of the way from one frame to the next. It is silent outside the clip.
    pub(crate) fn at(&self, frame: usize, share: f32) -> f32 {
        let around = self.samples.get(frame.wrapping_sub(1)..).and_then(<[i16]>::first_chunk);
        around.map_or(0.0, |around| interpolate(around.map(f32::from), share) * self.scale)
    }
}

/// The greatest root mean square.
fn loudest_moment(samples: &[f32]) -> f32 {
    let window = frames(LOUDNESS_SECONDS);
    let energy = |start: usize| samples[start..].iter().take(window).map(|it| it * it).sum::<f32>();
    let most = (0..samples.len()).step_by(window / 4).map(energy).fold(0.0, f32::max);
    (most / window as f32).sqrt()
}
