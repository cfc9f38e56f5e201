//! The clips that are playing.

use std::f32::consts::FRAC_PI_2;

use crate::{
    Placement,
    clip::Clip,
    dsp::{BLOCK, BLOCK_SECONDS, Block, Frame, frames, lerp, unit},
    track::{Setting, Track, Tracks},
};

/// More than this on one track would be a blur, so any more are not played.
const MOST_ON_A_TRACK: usize = 20;
/// Sets the dullest muffle, which cuts from about 400 Hz.
const MUFFLE_DEPTH: f32 = 3.0;

pub(crate) struct Voice {
    clip: Clip,
    track: Track,
    ears: Frame,
    muffle: f32,
    /// 2 is twice as fast, and an octave higher.
    speed: f32,
    frame: usize,
    /// How far it is toward the next frame.
    between: f32,
    /// These four are in seconds of playing.
    age: f32,
    length: f32,
    fade_in: f32,
    fade_out: f32,
    /// The gain at the end of the last block.
    gain: Option<f32>,
    filter: [f32; 2],
}

impl Voice {
    /// Plays a whole clip.
    pub(crate) fn new(clip: &Clip, track: Track, placement: Placement, speed: f32) -> Self {
        Self {
            clip: clip.clone(),
            track,
            ears: placement.ears(),
            muffle: unit(placement.muffle),
            speed,
            frame: 0,
            between: 0.0,
            age: 0.0,
            length: clip.seconds() / speed + BLOCK_SECONDS,
            fade_in: 0.0,
            fade_out: 0.0,
            gain: None,
            filter: [0.0; 2],
        }
    }

    /// Plays only a stretch from `start` seconds into the clip, which swells for half its length and then sinks.
    pub(crate) fn stretch(self, start: f32, length: f32) -> Self {
        Self { frame: frames(start), length, fade_in: length / 2.0, fade_out: length / 2.0, ..self }
    }

    /// Plays for `held` seconds, and then fades for `ring`.
    pub(crate) fn damped(self, held: f32, ring: f32) -> Self {
        if held + ring < self.length { Self { length: held + ring, fade_out: ring, ..self } } else { self }
    }

    /// A quarter of a sine, so that a voice fading in and one fading out have a steady power between them.
    fn window(&self) -> f32 {
        let fade = |elapsed: f32, seconds: f32| {
            if elapsed >= seconds { 1.0 } else { libm::sinf(FRAC_PI_2 * unit(elapsed / seconds)) }
        };
        fade(self.age, self.fade_in) * fade(self.length - self.age, self.fade_out)
    }

    fn add_to(&mut self, block: &mut Block, echoes: &mut [f32; BLOCK], setting: Setting) {
        let from = self.gain.unwrap_or_else(|| setting.gain * self.window());
        self.age += BLOCK_SECONDS;
        let to = setting.gain * self.window();
        self.gain = Some(to);

        let openness = libm::expf(-MUFFLE_DEPTH * self.muffle.max(setting.muffle));
        let echo = setting.echo * (self.ears[0] + self.ears[1]) / 2.0;
        for (index, (frame, echoed)) in block.iter_mut().zip(echoes).enumerate() {
            self.filter[0] = lerp(self.filter[0], self.clip.at(self.frame, self.between), openness);
            self.filter[1] = lerp(self.filter[1], self.filter[0], openness);
            let sample = self.filter[1] * lerp(from, to, index as f32 / BLOCK as f32);
            frame[0] += sample * self.ears[0];
            frame[1] += sample * self.ears[1];
            *echoed += sample * echo;

            self.between += self.speed;
            let whole = self.between as u16;
            self.frame += usize::from(whole);
            self.between -= f32::from(whole);
        }
        // Decaying into subnormal numbers would be many times slower.
        self.filter = self.filter.map(|state| if state.abs() < 1e-12 { 0.0 } else { state });
    }
}

pub(crate) struct Voices(Vec<Voice>);

impl Voices {
    pub(crate) fn new() -> Self {
        // Room for any likely scene, so that the device's thread need not allocate.
        Self(Vec::with_capacity(8 * MOST_ON_A_TRACK))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn start(&mut self, voice: Voice) {
        if self.0.iter().filter(|other| other.track == voice.track).count() < MOST_ON_A_TRACK {
            self.0.push(voice);
        }
    }

    /// Fades out whatever a track is playing, in about so many seconds.
    pub(crate) fn release(&mut self, track: Track, seconds: f32) {
        let lasts = |voice: &Voice| voice.length - voice.age > seconds.max(voice.fade_out);
        for voice in self.0.iter_mut().filter(|voice| voice.track == track && lasts(voice)) {
            (voice.length, voice.fade_out) = (voice.age + seconds, seconds);
        }
    }

    /// Plays a block, and adds to `echoes` what should go to the reverb.
    pub(crate) fn add_to(&mut self, block: &mut Block, echoes: &mut [f32; BLOCK], tracks: &Tracks) {
        self.0.retain_mut(|voice| {
            voice.add_to(block, echoes, tracks.setting(voice.track));
            voice.age < voice.length && !tracks.is_off(voice.track)
        });
    }
}
