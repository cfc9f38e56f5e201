//! How a sound is made. docs/modding/sound.md explains the fields to modders.

use burgage_content::{Listed, Share};
use serde::Deserialize;

use super::within;

const MOST_SECONDS: f32 = 20.0;
/// For all the strikes of all the variants, laid end to end. It bounds the time that a recipe takes to make.
const MOST_WORK_SECONDS: f32 = 300.0;
const MOST_ITEMS: usize = 24;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    pub(crate) id: String,
    /// Of its loudest moment, in decibels of full scale.
    pub(crate) loudness: f32,
    #[serde(default = "one")]
    pub(crate) variants: u8,
    /// How far each variant's pitch may stray, in octaves.
    #[serde(default)]
    pub(crate) vary: Share,
    pub(crate) layers: Vec<Layer>,
}

fn one() -> u8 {
    1
}

/// One source, struck once or many times. Times are in seconds, and pitches in hertz.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Layer {
    pub(crate) source: Source,
    /// A strike glides through these.
    pub(crate) pitch: Vec<f32>,
    pub(crate) gain: Share,
    pub(crate) at: f32,
    /// A strike rises for `attack`, stays for `hold`, and dies away in the rest of its `length`.
    pub(crate) length: f32,
    pub(crate) attack: f32,
    pub(crate) hold: f32,
    /// The rate and the depth of a trembling in strength.
    pub(crate) flutter: Option<(f32, Share)>,
    /// Cuts what is higher.
    pub(crate) below: Option<f32>,
    pub(crate) times: u16,
    pub(crate) every: f32,
    /// How much the strikes differ in time and strength.
    pub(crate) uneven: Share,
    /// How far each strike's pitch may stray, in octaves.
    pub(crate) spread: Share,
    /// How much of its strength the last strike has lost.
    pub(crate) fade: Share,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            source: Source::Tone(vec![1.0]),
            pitch: Vec::new(),
            gain: Share::WHOLE,
            at: 0.0,
            length: 0.0,
            attack: 0.002,
            hold: 0.0,
            flutter: None,
            below: None,
            times: 1,
            every: 0.0,
            uneven: Share::default(),
            spread: Share::default(),
            fade: Share::default(),
        }
    }
}

#[derive(Deserialize)]
pub(crate) enum Source {
    /// A band of noise round the pitch, with this sharpness.
    Noise(f32),
    /// The strength of each harmonic.
    Tone(Vec<f32>),
    /// A struck body. Each mode has a multiple of the pitch, a strength, and the share of the length that it lasts.
    Modes(Vec<(f32, f32, f32)>),
    /// A plucked string, with this brightness.
    Pluck(Share),
    /// A throat with this roughness, whose mouth glides through pairs of formants.
    Throat(Share, Vec<(f32, f32)>),
}

impl Listed for Recipe {
    const LIST: &'static str = "audio/recipes";

    fn id(&self) -> &str {
        &self.id
    }
}

impl Recipe {
    pub(crate) fn seconds(&self) -> f32 {
        self.layers.iter().map(Layer::end).fold(0.0, f32::max)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        within("loudness", self.loudness, -60.0..=-6.0)?;
        within("variants", self.variants.into(), 1.0..=8.0)?;
        count("layers", &self.layers)?;
        for (number, layer) in (1..).zip(&self.layers) {
            layer.check().map_err(|message| format!("layer {number}: {message}"))?;
        }
        if self.seconds() > MOST_SECONDS {
            return Err(format!("a recipe may last {MOST_SECONDS} seconds at most"));
        }
        let work: f32 = self.layers.iter().map(|layer| layer.length * f32::from(layer.times)).sum();
        if work * f32::from(self.variants) > MOST_WORK_SECONDS {
            return Err(format!(
                "the strikes of all variants may add up to {MOST_WORK_SECONDS} seconds at most"
            ));
        }
        Ok(())
    }
}

impl Layer {
    /// The latest that its last strike can end.
    fn end(&self) -> f32 {
        self.at + self.every * (f32::from(self.times) - 1.0 + self.uneven.get()) + self.length
    }

    fn check(&self) -> Result<(), String> {
        let audible = |field, hertz| within(field, hertz, 20.0..=12_000.0);
        count("pitch", &self.pitch)?;
        self.pitch.iter().try_for_each(|&hertz| audible("pitch", hertz))?;
        self.below.map_or(Ok(()), |hertz| audible("below", hertz))?;
        self.flutter.map_or(Ok(()), |(hertz, _)| within("flutter", hertz, 0.0..=200.0))?;
        within("at", self.at, 0.0..=MOST_SECONDS)?;
        within("length", self.length, 0.005..=MOST_SECONDS)?;
        within("attack", self.attack, 0.0005..=self.length)?;
        within("hold", self.hold, 0.0..=self.length - self.attack)?;
        within("times", self.times.into(), 1.0..=5000.0)?;
        within("every", self.every, 0.0..=MOST_SECONDS)?;
        match &self.source {
            Source::Noise(sharpness) => within("Noise", *sharpness, 0.3..=50.0),
            Source::Tone(harmonics) => {
                count("Tone", harmonics)?;
                harmonics.iter().try_for_each(|&strength| within("Tone", strength, 0.0..=1.0))
            }
            Source::Modes(modes) => {
                count("Modes", modes)?;
                modes.iter().try_for_each(|&(multiple, strength, life)| {
                    within("Modes", multiple, 0.1..=50.0)?;
                    within("Modes", strength, 0.0..=1.0)?;
                    within("Modes", life, 0.01..=1.0)
                })
            }
            Source::Pluck(_) => within("pitch", self.pitch[0], 20.0..=2000.0),
            Source::Throat(_, vowels) => {
                count("Throat", vowels)?;
                vowels.iter().try_for_each(|&(low, high)| audible("Throat", low).and(audible("Throat", high)))
            }
        }
    }
}

fn count<T>(field: &str, items: &[T]) -> Result<(), String> {
    let fits = (1..=MOST_ITEMS).contains(&items.len());
    if fits { Ok(()) } else { Err(format!("\"{field}\" needs from 1 to {MOST_ITEMS} items")) }
}
