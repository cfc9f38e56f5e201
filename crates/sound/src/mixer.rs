//! Turns what is happening into samples, with no device.

use burgage_grid::{Seed, Stream};
use rand::RngExt;

use crate::{
    Cue, Mood, Placement, Sounds, Surroundings, Volumes,
    ambience::Ambience,
    dsp::{BLOCK, Block, Frame, Limiter, Reverb, SILENCE, approach},
    music::Music,
    track::{Track, Tracks},
    voice::{Voice, Voices},
};

const MUTING_SECONDS: f32 = 0.03;

/// It starts with the default volumes, no ambience and no music.
pub struct Mixer {
    sounds: Sounds,
    tracks: Tracks,
    voices: Voices,
    ambience: Ambience,
    music: Music,
    reverb: Reverb,
    /// The reverb comes after the volumes, so a mute must fade its tail apart.
    reverb_gain: f32,
    is_muted: bool,
    limiter: Limiter,
    /// The variant that each cue last played.
    variants: [usize; Cue::ALL.len()],
    random: Stream,
    block: Block,
    /// How much of `block` has been handed out.
    used: usize,
}

impl Mixer {
    /// The same seed and the same calls give the same samples.
    pub fn new(sounds: Sounds, seed: Seed) -> Self {
        let mut mixer = Self {
            sounds,
            tracks: Tracks::default(),
            voices: Voices::new(),
            ambience: Ambience::new(seed.branch("ambience")),
            music: Music::new(seed.branch("music")),
            reverb: Reverb::new(),
            reverb_gain: 1.0,
            is_muted: false,
            limiter: Limiter::new(),
            variants: [0; Cue::ALL.len()],
            random: seed.branch("cues").stream(),
            block: SILENCE,
            used: BLOCK,
        };
        mixer.set_volumes(Volumes::default());
        mixer
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.is_muted = volumes.is_muted;
        self.tracks.set_volumes(&volumes);
        if self.voices.is_empty() {
            self.tracks.settle_volumes();
        }
    }

    /// `None` fades the ambience out.
    pub fn set_surroundings(&mut self, surroundings: Option<Surroundings>) {
        self.tracks.set_surroundings(surroundings.as_ref());
        self.ambience.set_hour(surroundings.map(|it| it.hour));
    }

    /// `None` fades the music out.
    pub fn set_mood(&mut self, mood: Option<Mood>) {
        self.music.set_mood(mood, &mut self.voices);
    }

    pub fn play(&mut self, cue: Cue, placement: Placement) {
        let track = if cue.is_interface() { Track::Interface } else { Track::World };
        if self.tracks.is_off(track) {
            return;
        }
        let (clips, variant) = (self.sounds.variants(cue.id()), &mut self.variants[cue as usize]);
        // Any but the last one.
        *variant = (*variant + self.random.random_range(1..clips.len().max(2))) % clips.len();
        self.voices.start(Voice::new(&clips[*variant], track, placement, 1.0));
    }

    /// Makes the next frames, at [`SAMPLE_RATE`](crate::SAMPLE_RATE). A sound is made when it is first played.
    pub fn fill(&mut self, mut frames: &mut [Frame]) {
        while !frames.is_empty() {
            if self.used == BLOCK {
                (self.block, self.used) = (self.next_block(), 0);
            }
            let (now, later) = frames.split_at_mut(frames.len().min(BLOCK - self.used));
            now.copy_from_slice(&self.block[self.used..][..now.len()]);
            self.used += now.len();
            frames = later;
        }
    }

    fn next_block(&mut self) -> Block {
        self.tracks.advance();
        self.ambience.advance(&self.sounds, &self.tracks, &mut self.voices);
        if !self.tracks.is_off(Track::Music) {
            self.music.advance(&self.sounds, &mut self.voices);
        }
        let (mut block, mut echoes) = (SILENCE, [0.0; BLOCK]);
        self.voices.add_to(&mut block, &mut echoes, &self.tracks);

        let from = self.reverb_gain;
        self.reverb_gain = approach(from, f32::from(!self.is_muted), MUTING_SECONDS);
        self.reverb.add_to(&mut block, &echoes, [from, self.reverb_gain]);
        self.limiter.run(block)
    }
}
