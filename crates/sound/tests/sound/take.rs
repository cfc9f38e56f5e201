//! A stretch of sound that has been through a file, and the ways to measure it.

use std::{env, f32::consts::TAU, path::Path};

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use tempfile::TempDir;

use super::*;

pub(super) const RATE: f32 = SAMPLE_RATE as f32;

pub(super) struct Take(pub(super) Vec<Frame>);

impl Take {
    pub(super) fn of(name: &str, mixer: &mut Mixer, seconds: f32) -> Self {
        Self::directed(name, mixer, seconds, |_, _| {})
    }

    /// Calls `direct` with the number of each tenth of a second, before it is mixed.
    pub(super) fn directed(
        name: &str,
        mixer: &mut Mixer,
        seconds: f32,
        mut direct: impl FnMut(&mut Mixer, usize),
    ) -> Self {
        let mut frames = vec![[0.0; 2]; (seconds * RATE) as usize];
        for (tenth, frames) in frames.chunks_mut(SAMPLE_RATE as usize / 10).enumerate() {
            direct(mixer, tenth);
            mixer.fill(frames);
        }
        let (temporary, kept) = (TempDir::new().unwrap(), env::var_os("BURGAGE_SOUND_FILES"));
        let path = kept.as_ref().map_or(temporary.path(), Path::new).join(format!("{name}.wav"));
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 32,
            sample_format: SampleFormat::Float,
        };
        let mut writer = WavWriter::create(&path, spec).unwrap();
        frames.as_flattened().iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        let samples: Vec<f32> = WavReader::open(&path).unwrap().into_samples().map(Result::unwrap).collect();
        assert!(samples.iter().all(|sample| sample.is_finite()), "{name}");
        Self(samples.as_chunks().0.to_vec())
    }

    pub(super) fn between(&self, from: f32, to: f32) -> Self {
        Self(self.0[(from * RATE) as usize..(to * RATE) as usize].to_vec())
    }

    /// What this has that another has not.
    pub(super) fn less(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect())
    }

    pub(super) fn peak(&self) -> f32 {
        self.0.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// The root mean square in each ear.
    pub(super) fn ears(&self) -> [f32; 2] {
        [0, 1]
            .map(|ear| (self.0.iter().map(|it| it[ear] * it[ear]).sum::<f32>() / self.0.len() as f32).sqrt())
    }

    pub(super) fn level(&self) -> f32 {
        self.ears().iter().sum::<f32>() / 2.0
    }

    /// The level of each stretch of this length.
    pub(super) fn levels(&self, seconds: f32) -> Vec<f32> {
        self.0.chunks_exact((seconds * RATE) as usize).map(|frames| Self(frames.to_vec()).level()).collect()
    }

    /// The pitch of the sine that has the same slope for its level.
    pub(super) fn brightness(&self) -> f32 {
        Self(self.0[1..].to_vec()).less(self).level() / self.level() * RATE / TAU
    }

    /// The power at one pitch, summed over quarters of a second, by Goertzel's method.
    pub(super) fn power_at(&self, hertz: f32) -> f32 {
        let turn = 2.0 * libm::cos(f64::from(TAU * hertz / RATE));
        let power = |frames: &[Frame]| {
            let step = |(a, b): (f64, f64), frame: &Frame| (f64::from(frame[0] + frame[1]) + turn * a - b, a);
            let (a, b) = frames.iter().fold((0.0, 0.0), step);
            (a * a + b * b - turn * a * b) as f32
        };
        self.0.chunks(SAMPLE_RATE as usize / 4).map(power).sum()
    }

    /// The time of the first jump in the wave of about a 300th of full scale or more.
    ///
    /// A jump has every pitch in it, and no sound of the game has the highest. So this keeps only those, by taking
    /// differences 24 times, which leaves a 12th of a jump.
    pub(super) fn first_click(&self) -> Option<f32> {
        let in_ear = |ear: usize| {
            let mut samples: Vec<f32> =
                [0.0; 24].into_iter().chain(self.0.iter().map(|it| it[ear])).collect();
            for _ in 0..24 {
                samples = samples.array_windows().map(|[a, b]| (b - a) / 2.0).collect();
            }
            samples.iter().position(|sample| sample.abs() > 0.00025)
        };
        [0, 1].into_iter().filter_map(in_ear).min().map(|frame| frame as f32 / RATE)
    }
}
