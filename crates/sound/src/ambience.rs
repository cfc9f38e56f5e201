//! Decides when each part of the ambience sounds.

use burgage_grid::{Seed, Stream};
use rand::RngExt;

use crate::{
    Ambient, Placement, Sounds,
    ambient::Manner,
    clip::Clip,
    dsp::BLOCK_SECONDS,
    track::{Track, Tracks},
    voice::{Voice, Voices},
};

const STRETCH_SECONDS: f32 = 4.0;
const STROKE_SECONDS: f32 = 1.8;
/// However fast the hours go by, the bell rests for this long between them.
const BELL_REST_SECONDS: f32 = 30.0;

pub(crate) struct Ambience {
    parts: [Part; Ambient::ALL.len()],
    hour: Option<u8>,
    /// The strokes that the bell has yet to ring.
    strokes: u8,
}

struct Part {
    ambient: Ambient,
    /// The seconds until it may next sound.
    wait: f32,
    /// Where its last stretch was panned.
    side: f32,
    random: Stream,
}

impl Ambience {
    pub(crate) fn new(seed: Seed) -> Self {
        let part = |ambient: Ambient| {
            let mut random = seed.with(ambient as u64).stream();
            let wait = match ambient.manner() {
                Manner::Scattered { seconds } => seconds * random.random_range(0.0..0.5),
                Manner::Steady { .. } | Manner::Hourly => 0.0,
            };
            Part { ambient, wait, side: 0.6, random }
        };
        Self { parts: Ambient::ALL.map(part), hour: None, strokes: 0 }
    }

    /// The bell rings when the clock passes into the next hour, but not when it jumps.
    pub(crate) fn set_hour(&mut self, hour: Option<f32>) {
        let hour = hour.map(|hour| hour.rem_euclid(24.0) as u8);
        let is_rested = self.strokes == 0 && self.parts[Ambient::Bell as usize].wait <= 0.0;
        if is_rested && self.hour.map(|last| last + 1) == hour {
            self.strokes = match hour {
                Some(6 | 12 | 18) => 3,
                Some(7..=21) => 1,
                _ => 0,
            };
        }
        self.hour = hour;
    }

    /// Moves on by a block.
    pub(crate) fn advance(&mut self, sounds: &Sounds, tracks: &Tracks, voices: &mut Voices) {
        if tracks.is_off(Track::Ambient(Ambient::Bell)) {
            self.strokes = 0;
        }
        for part in &mut self.parts {
            let manner = part.ambient.manner();
            let pace = if let Manner::Scattered { .. } = manner { tracks.level(part.ambient) } else { 1.0 };
            part.wait = (part.wait - pace * BLOCK_SECONDS).max(0.0);
            if part.wait > 0.0 || tracks.is_off(Track::Ambient(part.ambient)) {
                continue;
            }
            voices.start(match manner {
                Manner::Steady { drift } => part.stretch(sounds, drift),
                Manner::Scattered { seconds } => part.call(sounds, seconds),
                Manner::Hourly if self.strokes == 0 => continue,
                Manner::Hourly => {
                    self.strokes -= 1;
                    part.stroke(sounds, if self.strokes > 0 { STROKE_SECONDS } else { BELL_REST_SECONDS })
                }
            });
        }
    }
}

impl Part {
    fn pick<'a>(&mut self, sounds: &'a Sounds) -> &'a Clip {
        let recipes = self.ambient.recipes();
        let variants = sounds.variants(recipes[self.random.random_range(0..recipes.len())]);
        &variants[self.random.random_range(0..variants.len())]
    }

    /// A steady sound never loops. Stretches from anywhere in its clip overlap, two on each side.
    fn stretch(&mut self, sounds: &Sounds, drift: f32) -> Voice {
        let clip = self.pick(sounds);
        let speed = libm::exp2f(drift * self.random.random_range(-1.0..1.0));
        let length = STRETCH_SECONDS.min(clip.seconds() / 2.0);
        let start = (clip.seconds() - length * speed) * self.random.random::<f32>();
        (self.wait, self.side) = (length / 4.0, -self.side);
        // A gust is both higher and louder.
        let placement = Placement { pan: self.side, gain: 0.65 * speed * speed, muffle: 0.0 };
        Voice::new(clip, Track::Ambient(self.ambient), placement, speed).stretch(start, length)
    }

    fn call(&mut self, sounds: &Sounds, seconds: f32) -> Voice {
        self.wait = seconds * self.random.random_range(0.3..1.7);
        let (pan, distance) = (self.random.random_range(-0.8..0.8), self.random.random::<f32>());
        let placement = Placement { pan, gain: 1.0 - 0.65 * distance, muffle: 0.3 * distance };
        let speed = self.random.random_range(0.95..1.05);
        Voice::new(self.pick(sounds), Track::Ambient(self.ambient), placement, speed)
    }

    fn stroke(&mut self, sounds: &Sounds, wait: f32) -> Voice {
        self.wait = wait;
        let placement = Placement { pan: 0.2, gain: 0.8, muffle: 0.2 };
        Voice::new(self.pick(sounds), Track::Ambient(self.ambient), placement, 1.0)
    }
}
