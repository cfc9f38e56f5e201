//! The player's settings for sound.

use serde::{Deserialize, Serialize};

use crate::dsp::unit;

/// Each is the place of a slider, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: f32,
    pub ambience: f32,
    pub effects: f32,
    pub music: f32,
    pub is_muted: bool,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.7, ambience: 0.8, effects: 0.8, music: 0.6, is_muted: false }
    }
}

impl Volumes {
    /// The gain for one of the three sliders under the master. Squaring makes a slider sound even along its length.
    pub(crate) fn gain(&self, slider: f32) -> f32 {
        let place = if self.is_muted { 0.0 } else { unit(self.master) * unit(slider) };
        place * place
    }
}
