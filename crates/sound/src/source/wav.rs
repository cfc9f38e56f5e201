//! A mod's WAV file.

use hound::{SampleFormat, WavReader, WavSpec};

use crate::dsp::{RATE, SAMPLE_RATE, interpolate, low_pass};

const MOST_SECONDS: u32 = 120;

/// Mixed down to mono, at the file's own rate.
pub(crate) struct Recording {
    samples: Vec<f32>,
    rate: u32,
}

impl Recording {
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let unreadable = |error| match error {
            hound::Error::IoError(_) => "this WAV file is damaged or cut short".to_owned(),
            hound::Error::FormatError(cause) => format!("this is not a WAV file that can be read: {cause}"),
            _ => "this kind of WAV file cannot be read; export it as 16-bit PCM".to_owned(),
        };
        let reader = WavReader::new(bytes).map_err(unreadable)?;
        let WavSpec { channels, sample_rate: rate, bits_per_sample, sample_format } = reader.spec();
        if !(8000..=192_000).contains(&rate) {
            return Err(format!("its rate is {rate} Hz, and must be from 8000 to 192000"));
        }
        let samples: Result<Vec<f32>, _> = match sample_format {
            SampleFormat::Float => reader.into_samples().collect(),
            SampleFormat::Int => {
                let full_scale = libm::exp2f(f32::from(bits_per_sample) - 1.0);
                reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect()
            }
        };
        let samples = samples.map_err(unreadable)?;
        if !samples.iter().all(|sample| sample.abs() < 1000.0) {
            return Err("this WAV file is damaged: some of its samples are far out of range".to_owned());
        }
        let mono = |frame: &[f32]| frame.iter().sum::<f32>() / f32::from(channels);
        let recording = Self { samples: samples.chunks_exact(channels.into()).map(mono).collect(), rate };
        if recording.samples.is_empty() {
            Err("this WAV file is empty".to_owned())
        } else if recording.seconds() > MOST_SECONDS as f32 {
            Err(format!("a WAV file may last {MOST_SECONDS} seconds at most"))
        } else {
            Ok(recording)
        }
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.samples.len() as f32 / self.rate as f32
    }

    /// The samples at the mixer's rate.
    pub(crate) fn resampled(&self) -> Vec<f32> {
        let step = f64::from(self.rate) / f64::from(SAMPLE_RATE);
        let mut source = self.samples.clone();
        if self.rate > SAMPLE_RATE {
            // What the slower rate cannot hold would fold back as false tones.
            low_pass(&mut source, 0.35 * RATE / step as f32);
        }
        let at = |index: usize| {
            let place = index as f64 * step;
            let sample = |offset: usize| source.get((place as usize + offset).wrapping_sub(1)).copied();
            interpolate([0, 1, 2, 3].map(|offset| sample(offset).unwrap_or(0.0)), place.fract() as f32)
        };
        let mut samples: Vec<_> = (0..(source.len() as f64 / step) as usize).map(at).collect();
        if self.rate < SAMPLE_RATE {
            // Interpolation leaves faint mirror images above what the file held.
            low_pass(&mut samples, 0.45 * self.rate as f32);
        }
        samples
    }
}
