//! A state-variable filter, which stays stable while its pitch moves.

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use super::RATE;

#[derive(Default)]
pub(crate) struct Filter {
    gain: f32,
    damping: f32,
    scale: f32,
    state: [f32; 2],
}

pub(crate) struct Outputs {
    pub(crate) low: f32,
    /// As strong as the input at the filter's pitch, however sharp the filter is.
    pub(crate) band: f32,
    pub(crate) high: f32,
}

impl Filter {
    pub(crate) fn new(hertz: f32, sharpness: f32) -> Self {
        let mut filter = Self::default();
        filter.tune(hertz, sharpness);
        filter
    }

    /// `sharpness` is the filter's Q.
    pub(crate) fn tune(&mut self, hertz: f32, sharpness: f32) {
        self.gain = libm::tanf(PI * (hertz / RATE).min(0.45));
        self.damping = 1.0 / sharpness;
        self.scale = 1.0 / (1.0 + self.gain * (self.gain + self.damping));
    }

    pub(crate) fn run(&mut self, input: f32) -> Outputs {
        // Decaying into subnormal numbers would be many times slower.
        let input = input + 1e-20;
        let high = (input - (self.damping + self.gain) * self.state[0] - self.state[1]) * self.scale;
        let band = self.gain * high + self.state[0];
        let low = self.gain * band + self.state[1];
        self.state = [band + self.gain * high, low + self.gain * band];
        Outputs { low, band: band * self.damping, high }
    }
}

/// Takes off 24 dB an octave above a pitch.
pub(crate) fn low_pass(samples: &mut [f32], hertz: f32) {
    let [mut first, mut second] = [0.541, 1.307].map(|butterworth| Filter::new(hertz, butterworth));
    for sample in samples {
        *sample = second.run(first.run(*sample).low).low;
    }
}

/// Takes off 12 dB an octave below a pitch.
pub(crate) fn high_pass(samples: &mut [f32], hertz: f32) {
    let mut filter = Filter::new(hertz, FRAC_1_SQRT_2);
    for sample in samples {
        *sample = filter.run(*sample).high;
    }
}
