//! The raw sound of one strike, before its envelope.

use std::f32::consts::TAU;

use burgage_grid::Stream;
use rand::RngExt;

use crate::{
    dsp::{Filter, RATE, frames, from_decibels, lerp},
    source::{Layer, Source},
};

/// Partials above this pitch are left out, as they could alias.
const HIGHEST_PARTIAL: f32 = 14_000.0;
/// Filters follow a glide once in this many frames.
const RETUNE: usize = 16;

/// `shift` multiplies the layer's pitch.
pub(super) fn sound(layer: &Layer, shift: f32, random: &mut Stream) -> Vec<f32> {
    let count = frames(layer.length);
    let pitch = Glide::new(layer.pitch.iter().map(|hertz| (hertz * shift).min(HIGHEST_PARTIAL)), count);
    match &layer.source {
        Source::Noise(sharpness) => noise(&pitch, *sharpness, random),
        Source::Tone(harmonics) => tone(&pitch, harmonics),
        Source::Modes(modes) => struck(pitch.at(0), count, modes, random),
        Source::Pluck(brightness) => plucked(pitch.at(0), count, brightness.get(), random),
        Source::Throat(roughness, vowels) => {
            // A spread of pitches is a spread of speakers, who are saying different things.
            let mut vary = || libm::exp2f(0.7 * layer.spread.get() * random.random_range(-1.0..1.0));
            let (low, high) = (vary(), vary());
            let formants = [
                Glide::new(vowels.iter().map(|vowel| vowel.0 * low), count),
                Glide::new(vowels.iter().map(|vowel| vowel.1 * high), count),
            ];
            throat(&pitch, &formants, roughness.get(), random)
        }
    }
}

/// A value that passes through evenly spaced points in the course of a strike.
struct Glide {
    points: Vec<f32>,
    frames: usize,
}

impl Glide {
    fn new(points: impl Iterator<Item = f32>, frames: usize) -> Self {
        Self { points: points.collect(), frames }
    }

    fn at(&self, frame: usize) -> f32 {
        let last = self.points.len() - 1;
        let place = (frame * last) as f32 / self.frames as f32;
        let index = place as usize;
        lerp(self.points[index], self.points[(index + 1).min(last)], place - index as f32)
    }
}

fn noise(pitch: &Glide, sharpness: f32, random: &mut Stream) -> Vec<f32> {
    // One filter alone lets through so much treble that every band would hiss.
    let mut filters = [Filter::default(), Filter::default()];
    let sample = |frame: usize| {
        if frame.is_multiple_of(RETUNE) {
            filters.iter_mut().for_each(|filter| filter.tune(pitch.at(frame), sharpness));
        }
        filters.iter_mut().fold(random.random_range(-1.0..1.0), |sample, filter| filter.run(sample).band)
    };
    (0..pitch.frames).map(sample).collect()
}

fn tone(pitch: &Glide, harmonics: &[f32]) -> Vec<f32> {
    let highest = pitch.points.iter().copied().fold(0.0, f32::max);
    let harmonics = &harmonics[..harmonics.len().min((HIGHEST_PARTIAL / highest) as usize)];
    let mut phase = 0.0;
    let sample = |frame| {
        phase = (phase + pitch.at(frame) / RATE).fract();
        // Each harmonic follows from the two below it, by Chebyshev's recurrence.
        let (mut sine, cosine) = libm::sincosf(TAU * phase);
        let (mut below, mut sum) = (0.0, 0.0);
        for strength in harmonics {
            sum += strength * sine;
            (below, sine) = (sine, 2.0 * cosine * sine - below);
        }
        sum
    };
    (0..pitch.frames).map(sample).collect()
}

fn struck(pitch: f32, count: usize, modes: &[(f32, f32, f32)], random: &mut Stream) -> Vec<f32> {
    let mut samples = vec![0.0; count];
    for &(multiple, strength, life) in modes.iter().filter(|mode| mode.0 * pitch < HIGHEST_PARTIAL) {
        // The envelope does the rest of the decay.
        let kept = f64::from(from_decibels(-48.0 * (1.0 / life - 1.0) / count as f32));
        let (sine, cosine) = libm::sincos(f64::from(TAU * multiple * pitch / RATE));
        // No two blows land on the same spot.
        let (mut x, mut y) = (f64::from(strength * random.random_range(0.75..1.0)), 0.0);
        for sample in samples.iter_mut().take((3.0 * life * count as f32) as usize) {
            *sample += y as f32;
            (x, y) = (kept * (x * cosine - y * sine), kept * (x * sine + y * cosine));
        }
    }
    samples
}

/// Karplus and Strong's string: a wave goes round a delay, and is smoothed a little each time.
fn plucked(pitch: f32, count: usize, brightness: f32, random: &mut Stream) -> Vec<f32> {
    const PLUCKED_AT: f32 = 0.19;
    // Smoothing delays the wave by half a frame.
    let delay = RATE / pitch - 0.5;
    let (whole, part) = (delay as usize, delay.fract());
    let mut samples = Vec::<f32>::with_capacity(count);
    for frame in 0..count {
        samples.push(match frame.checked_sub(whole + 2) {
            Some(start) => {
                let [oldest, older, old] = [0, 1, 2].map(|offset| samples[start + offset]);
                0.5 * lerp(old + older, older + oldest, part)
            }
            None => {
                // A finger leaves the string a triangle, and a quill nearer a pulse.
                let along = (frame as f32 * pitch / RATE).fract();
                let triangle = (along / PLUCKED_AT).min((1.0 - along) / (1.0 - PLUCKED_AT)) - 0.5;
                let pulse = f32::from(along < PLUCKED_AT) - PLUCKED_AT + random.random_range(-0.1..0.1);
                lerp(triangle, pulse, brightness)
            }
        });
    }
    samples
}

fn throat(pitch: &Glide, formants: &[Glide; 2], roughness: f32, random: &mut Stream) -> Vec<f32> {
    let [mut first, mut second, mut third] = [Filter::default(), Filter::default(), Filter::new(2600.0, 8.0)];
    let (mut phase, mut jitter) = (0.0, 1.0);
    let sample = |frame: usize| {
        if frame.is_multiple_of(RETUNE) {
            first.tune(formants[0].at(frame), 5.0);
            second.tune(formants[1].at(frame), 7.0);
        }
        let step = pitch.at(frame) * jitter / RATE;
        phase += step;
        if phase >= 1.0 {
            phase -= 1.0;
            jitter = 1.0 + 0.2 * roughness * random.random_range(-1.0..1.0);
        }
        let cords = sawtooth(phase, step) + roughness * random.random_range(-1.0..1.0);
        first.run(cords).band + 0.8 * second.run(cords).band + 0.3 * third.run(cords).band
    };
    (0..pitch.frames).map(sample).collect()
}

/// Its edge is rounded over a frame on each side, which keeps it from aliasing.
fn sawtooth(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}
