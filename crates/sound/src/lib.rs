//! Sounds made from recipes, the ambience, the music, and their way to the speakers.
//!
//! [`Sounds::load`] reads `audio/` from the content. A [`Mixer`] turns what is happening into samples and needs no
//! device. A [`Speaker`] runs one on the real device.

mod ambience;
mod ambient;
mod clip;
mod cue;
mod dsp;
mod mixer;
mod music;
mod placement;
mod sounds;
mod source;
mod speaker;
mod surroundings;
mod synth;
mod track;
mod voice;
mod volumes;

pub use ambient::Ambient;
pub use cue::Cue;
pub use dsp::{Frame, SAMPLE_RATE};
pub use mixer::Mixer;
pub use music::Mood;
pub use placement::Placement;
pub use sounds::Sounds;
pub use speaker::Speaker;
pub use surroundings::Surroundings;
pub use volumes::Volumes;
