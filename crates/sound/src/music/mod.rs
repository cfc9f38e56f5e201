//! Plays a people's tunes with long rests between, and adds a drum and a low drone as the tension rises.

mod tune;

use std::collections::VecDeque;

use burgage_content::{Id, schema::TownStyle};
use burgage_grid::{Seed, Stream};
use rand::RngExt;

use self::tune::Note;
use crate::{
    Placement, Sounds,
    dsp::{BLOCK_SECONDS, approach, ease, lerp, unit},
    track::Track,
    voice::{Voice, Voices},
};

/// The pitch of an instrument's clip, and of a drone's.
const INSTRUMENT_HERTZ: f32 = 440.0;
const DRONE_HERTZ: f32 = 110.0;
const FIRST_REST_SECONDS: f32 = 3.0;
/// Before another people's music starts. The camera may be only passing over their town.
const CHANGE_REST_SECONDS: f32 = 5.0;
const TIGHTENING_SECONDS: f32 = 0.4;
const EASING_SECONDS: f32 = 2.5;
/// How many times faster the beat is at full tension.
const CHASE_PACE: f32 = 1.9;
/// Under this tension there is no drum.
const UNEASY: f32 = 0.1;
/// From this tension up there are no rests, and the drum plays half beats too.
const CHASE: f32 = 0.6;

/// What the music should be like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mood {
    /// Whose music it is. With none it is the default.
    pub style: Option<Id<TownStyle>>,
    /// From 0 for calm to 1 for a chase.
    pub tension: f32,
}

pub(crate) struct Music {
    mood: Option<Mood>,
    /// Follows the mood's.
    tension: f32,
    notes: VecDeque<Note>,
    /// The half beats left of the note that is playing.
    held: u32,
    /// The seconds left of a mod's recorded tune.
    recorded: f32,
    /// The seconds of silence left, once the tune has ended.
    rest: f32,
    /// How far the half beat has gone, from 0 to 1.
    phase: f32,
    /// The half beats since the bar began.
    count: u32,
    random: Stream,
}

impl Music {
    pub(crate) fn new(seed: Seed) -> Self {
        Self {
            mood: None,
            tension: 0.0,
            notes: VecDeque::with_capacity(64),
            held: 0,
            recorded: 0.0,
            rest: FIRST_REST_SECONDS,
            phase: 0.0,
            count: 0,
            random: seed.stream(),
        }
    }

    pub(crate) fn set_mood(&mut self, mood: Option<Mood>, voices: &mut Voices) {
        let is_playing = !self.notes.is_empty() || self.recorded > 0.0;
        if is_playing && mood.map(|mood| mood.style) != self.mood.map(|mood| mood.style) {
            voices.release(Track::Music, 1.5);
            self.notes.clear();
            (self.held, self.recorded, self.rest) = (0, 0.0, CHANGE_REST_SECONDS);
        }
        self.mood = mood;
    }

    /// Moves on by a block.
    pub(crate) fn advance(&mut self, sounds: &Sounds, voices: &mut Voices) {
        let Some(Mood { style, tension }) = self.mood else { return };
        let seconds = if tension > self.tension { TIGHTENING_SECONDS } else { EASING_SECONDS };
        self.tension = approach(self.tension, unit(tension), seconds);
        if self.recorded > 0.0 {
            self.recorded -= BLOCK_SECONDS;
        } else if self.notes.is_empty() && self.held == 0 {
            self.rest -= BLOCK_SECONDS;
        }

        let half_beat = 30.0 / sounds.score(style).tempo / lerp(1.0, CHASE_PACE, self.tension);
        self.phase += BLOCK_SECONDS / half_beat;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.count += 1;
            self.held = self.held.saturating_sub(1);
            let mut band = Band { sounds, style, voices };
            if self.held == 0 && self.recorded <= 0.0 {
                self.play_melody(&mut band, half_beat);
            }
            self.play_pulse(&mut band);
        }
    }

    fn play_melody(&mut self, band: &mut Band, half_beat: f32) {
        let score = band.sounds.score(band.style);
        let is_due = self.rest <= 0.0 || self.tension >= CHASE;
        if self.notes.is_empty() && is_due && self.count.is_multiple_of(2) {
            self.rest = self.random.random_range(score.rest.range());
            match band.sounds.recorded_tune(band.style) {
                Some(clip) => {
                    self.recorded = clip.seconds();
                    band.voices.start(Voice::new(clip, Track::Music, Placement::HERE, 1.0));
                }
                None => tune::compose(
                    &mut self.notes,
                    score.metre.get() as u32,
                    score.dominant(),
                    &mut self.random,
                ),
            }
        }
        let Some(note) = self.notes.pop_front() else { return };
        self.held = note.length;
        if note.starts_bar {
            self.count = 0;
        }
        if note.starts_phrase && self.tension < UNEASY {
            let drone = band.voice(&score.drone, 0, score.tonic / 2.0 / DRONE_HERTZ, 0.3, -0.3);
            band.voices.start(drone);
        }
        let gain = if note.starts_bar { 1.0 } else { 0.75 } * self.random.random_range(0.8..1.0);
        let speed = score.hertz(note.degree) / INSTRUMENT_HERTZ;
        let voice =
            band.voice(&score.instrument, self.random.random(), speed, gain, 0.04 * note.degree as f32);
        band.voices
            .start(voice.damped(note.length as f32 * half_beat, score.ring * lerp(1.0, 0.3, self.tension)));
    }

    fn play_pulse(&mut self, band: &mut Band) {
        if self.tension < UNEASY {
            return;
        }
        let score = band.sounds.score(band.style);
        let place = self.count % (2 * score.metre.get() as u32);
        let strength = self.tension.sqrt() * ease(UNEASY, 2.0 * UNEASY, self.tension);
        let (accent, speed) = match place {
            0 => (1.0, 1.0),
            _ if place.is_multiple_of(2) => (0.7, 1.0),
            _ => (0.45 * ease(CHASE - 0.2, CHASE, self.tension), 1.5),
        };
        let drum = band.voice(&score.drum, self.random.random(), speed, accent * strength, 0.2);
        band.voices.start(drum);
        // A recorded tune may be in any key.
        if place == 0 && self.recorded <= 0.0 {
            let drone = band.voice(&score.drone, 0, score.tonic / 4.0 / DRONE_HERTZ, 0.3 * strength, -0.3);
            band.voices.start(drone.damped(1.5, 2.0));
        }
    }
}

/// What a half beat is played with.
struct Band<'a> {
    sounds: &'a Sounds,
    style: Option<Id<TownStyle>>,
    voices: &'a mut Voices,
}

impl Band<'_> {
    fn voice(&self, id: &str, variant: u8, speed: f32, gain: f32, pan: f32) -> Voice {
        let variants = self.sounds.variants(id);
        let clip = &variants[usize::from(variant) % variants.len()];
        Voice::new(clip, Track::Music, Placement { pan, gain, muffle: 0.0 }, speed)
    }
}
