//! Keeps the mix under full scale. It looks a block ahead, so the gain is already down when a peak comes.

use super::{BLOCK, Block, SILENCE, approach, lerp, peak};

const CEILING: f32 = 0.89;
const RECOVERY_SECONDS: f32 = 0.3;

pub(crate) struct Limiter {
    held: Block,
    gain: f32,
}

impl Limiter {
    pub(crate) fn new() -> Self {
        Self { held: SILENCE, gain: 1.0 }
    }

    /// Takes a block, and returns the one before it.
    pub(crate) fn run(&mut self, next: Block) -> Block {
        let loudest = peak(self.held.as_flattened()).max(peak(next.as_flattened()));
        let gain = approach(self.gain, 1.0, RECOVERY_SECONDS).min(CEILING / loudest);
        let mut block = std::mem::replace(&mut self.held, next);
        for (index, frame) in block.iter_mut().enumerate() {
            *frame = frame.map(|sample| sample * lerp(self.gain, gain, index as f32 / BLOCK as f32));
        }
        self.gain = gain;
        block
    }
}
