//! A soft hall: delay lines that feed each other through a Householder matrix.

use super::{BLOCK, BLOCK_SECONDS, Block, RATE, from_decibels, lerp};

/// Primes, so that the echoes do not line up.
const LINES: [usize; 8] = [1123, 1481, 1867, 2269, 2683, 3119, 3571, 4049];
/// The time in which the sound falls by 60 dB.
const DECAY_SECONDS: f32 = 1.9;
/// Lower makes the treble die sooner.
const BRIGHTNESS: f32 = 0.45;

pub(crate) struct Reverb {
    lines: [Line; LINES.len()],
    /// The seconds until what was last put in has died away.
    tail: f32,
}

struct Line {
    samples: Vec<f32>,
    place: usize,
    feedback: f32,
    damped: f32,
}

impl Reverb {
    pub(crate) fn new() -> Self {
        let line = |length| {
            let feedback = from_decibels(-60.0 * length as f32 / RATE / DECAY_SECONDS);
            Line { samples: vec![0.0; length], place: 0, feedback, damped: 0.0 }
        };
        Self { lines: LINES.map(line), tail: 0.0 }
    }

    /// The gain goes from the first to the second in the course of the block.
    pub(crate) fn add_to(&mut self, block: &mut Block, input: &[f32; BLOCK], [from, to]: [f32; 2]) {
        if input.iter().any(|&sample| sample != 0.0) {
            self.tail = 2.0 * DECAY_SECONDS;
        } else if self.tail <= 0.0 {
            return;
        }
        self.tail -= BLOCK_SECONDS;
        for (index, (frame, input)) in block.iter_mut().zip(input).enumerate() {
            let echoes = self.lines.each_mut().map(Line::read);
            let shared = echoes.iter().sum::<f32>() * 2.0 / LINES.len() as f32;
            for (line, echo) in self.lines.iter_mut().zip(echoes) {
                line.write(input + echo - shared);
            }
            let gain = 0.3 * lerp(from, to, index as f32 / BLOCK as f32);
            frame[0] += gain * (echoes[0] - echoes[2] + echoes[4] - echoes[6]);
            frame[1] += gain * (echoes[1] - echoes[3] + echoes[5] - echoes[7]);
        }
    }
}

impl Line {
    fn read(&mut self) -> f32 {
        self.damped += BRIGHTNESS * (self.samples[self.place] - self.damped);
        self.damped * self.feedback
    }

    fn write(&mut self, sample: f32) {
        self.samples[self.place] = sample;
        self.place = if self.place + 1 == self.samples.len() { 0 } else { self.place + 1 };
    }
}
