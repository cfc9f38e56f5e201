//! The groups of sounds that are turned up and down together.

use crate::{
    Ambient, Surroundings, Volumes,
    dsp::{approach, unit},
};

/// Quick enough to feel like the slider's own doing.
const VOLUME_SECONDS: f32 = 0.03;
/// Slow enough that a jump of the camera is a cross-fade.
const SCENE_SECONDS: f32 = 0.5;
const MUSIC_ECHO: f32 = 0.4;
/// Birds, hammers and bells are some way off.
const DISTANT_ECHO: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Track {
    Interface,
    World,
    Music,
    Ambient(Ambient),
}

/// How a track is played at this moment.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) gain: f32,
    pub(crate) muffle: f32,
    pub(crate) echo: f32,
}

/// The settings of every track, which follow the volumes and the surroundings smoothly.
#[derive(Default)]
pub(crate) struct Tracks {
    effects: Fader,
    music: Fader,
    ambience: Fader,
    echo: Fader,
    levels: [Fader; Ambient::ALL.len()],
    muffles: [Fader; Ambient::ALL.len()],
}

#[derive(Default)]
struct Fader {
    now: f32,
    target: f32,
}

impl Fader {
    fn advance(&mut self, seconds: f32) {
        self.now = approach(self.now, self.target, seconds);
    }

    fn is_off(&self) -> bool {
        self.now == 0.0 && self.target == 0.0
    }
}

impl Tracks {
    pub(crate) fn set_volumes(&mut self, volumes: &Volumes) {
        self.effects.target = volumes.gain(volumes.effects);
        self.music.target = volumes.gain(volumes.music);
        self.ambience.target = volumes.gain(volumes.ambience);
    }

    pub(crate) fn set_surroundings(&mut self, surroundings: Option<&Surroundings>) {
        self.echo.target = surroundings.map_or(0.0, Surroundings::echo);
        for ambient in Ambient::ALL {
            self.levels[ambient as usize].target = surroundings.map_or(0.0, |it| it.level(ambient));
            self.muffles[ambient as usize].target = surroundings.map_or(0.0, |it| unit(it.muffle(ambient)));
        }
    }

    /// Puts the volumes where they are heading, for when nothing is sounding that could click.
    pub(crate) fn settle_volumes(&mut self) {
        for fader in [&mut self.effects, &mut self.music, &mut self.ambience] {
            fader.now = fader.target;
        }
    }

    /// Moves on by a block.
    pub(crate) fn advance(&mut self) {
        for fader in [&mut self.effects, &mut self.music, &mut self.ambience] {
            fader.advance(VOLUME_SECONDS);
        }
        for fader in self.levels.iter_mut().chain(&mut self.muffles).chain([&mut self.echo]) {
            fader.advance(SCENE_SECONDS);
        }
    }

    /// The level that a part of the ambience is heading for.
    pub(crate) fn level(&self, ambient: Ambient) -> f32 {
        self.levels[ambient as usize].target
    }

    /// Whether a track is silent, and will stay so until something is set.
    pub(crate) fn is_off(&self, track: Track) -> bool {
        match track {
            Track::Interface | Track::World => self.effects.is_off(),
            Track::Music => self.music.is_off(),
            Track::Ambient(ambient) => self.ambience.is_off() || self.levels[ambient as usize].is_off(),
        }
    }

    pub(crate) fn setting(&self, track: Track) -> Setting {
        match track {
            Track::Interface => Setting { gain: self.effects.now, muffle: 0.0, echo: 0.0 },
            Track::World => Setting { gain: self.effects.now, muffle: 0.0, echo: self.echo.now },
            Track::Music => Setting { gain: self.music.now, muffle: 0.0, echo: MUSIC_ECHO },
            Track::Ambient(ambient) => {
                let (level, muffle) = (self.levels[ambient as usize].now, self.muffles[ambient as usize].now);
                // Scattered sounds grow rarer as their level falls, and so need not grow as much quieter.
                let (level, echo) = match ambient.is_steady() {
                    true => (level, 0.0),
                    false => (level.sqrt(), DISTANT_ECHO + self.echo.now),
                };
                Setting { gain: self.ambience.now * level, muffle, echo }
            }
        }
    }
}
