//! Turns a recipe into samples.

mod sources;

use std::f32::consts::TAU;

use burgage_content::Share;
use burgage_grid::{Seed, Stream};
use rand::RngExt;

use crate::{
    dsp::{RATE, ease, frames, from_decibels, low_pass, peak},
    source::{Layer, Recipe},
};

/// Little is left above this pitch, so nothing is harsh, and a sound played higher does not alias.
const HIGHEST_HERTZ: f32 = 8000.0;
/// Lets the filters ring out.
const TAIL_SECONDS: f32 = 0.02;

pub(crate) fn synthesise(recipe: &Recipe, variant: u8) -> Vec<f32> {
    let mut random = Seed::from_text(&recipe.id).with(variant.into()).stream();
    // Spaced evenly, since chance might make two variants alike.
    let place = (2.0 * f32::from(variant) + 1.0) / f32::from(recipe.variants) - 1.0;
    let mut samples = vec![0.0; frames(recipe.seconds() + TAIL_SECONDS)];
    for layer in &recipe.layers {
        add_layer(&mut samples, layer, place * recipe.vary.get(), &mut random);
    }
    low_pass(&mut samples, HIGHEST_HERTZ);
    samples
}

fn add_layer(samples: &mut [f32], layer: &Layer, octaves: f32, random: &mut Stream) {
    let (envelope, uneven) = (envelope(layer), layer.uneven.get());
    for number in (0..layer.times).map(f32::from) {
        let shift = libm::exp2f(octaves + layer.spread.get() * random.random_range(-1.0..1.0));
        let mut strike = sources::sound(layer, shift, random);
        if let Some(hertz) = layer.below {
            low_pass(&mut strike, hertz);
        }
        strike.iter_mut().zip(&envelope).for_each(|(sample, envelope)| *sample *= envelope);

        // The first strike is prompt and full, so that a cue is heard when it is asked for.
        let uneven = if number == 0.0 { 0.0 } else { uneven };
        let start = layer.at + layer.every * (number + uneven * random.random_range(-1.0..1.0));
        let faded = 1.0 - layer.fade.get() * number / f32::from(layer.times.max(2) - 1);
        let strength = layer.gain.get() * faded * from_decibels(-18.0 * uneven * random.random::<f32>());
        let gain = strength / peak(&strike).max(1e-6);
        for (sample, added) in samples.iter_mut().skip(frames(start)).zip(strike) {
            *sample += gain * added;
        }
    }
}

fn envelope(layer: &Layer) -> Vec<f32> {
    let decay_start = layer.attack + layer.hold;
    let decay_seconds = (layer.length - decay_start).max(0.001);
    let at = |frame: usize| {
        let time = frame as f32 / RATE;
        let decay = from_decibels(-48.0 * (time - decay_start).max(0.0) / decay_seconds);
        let edges = ease(0.0, layer.attack, time) * ease(0.0, 0.2 * decay_seconds, layer.length - time);
        let flutter = |(hertz, depth): (f32, Share)| {
            1.0 - depth.get() * 0.5 * (1.0 + libm::cosf(TAU * (hertz * time).fract()))
        };
        decay * edges * layer.flutter.map_or(1.0, flutter)
    };
    (0..frames(layer.length)).map(at).collect()
}
