//! Sound is rendered to WAV files, which are read back and measured.
//!
//! If `BURGAGE_SOUND_FILES` names a folder, the files are kept there, to be listened to or looked at.

mod ambience;
mod cues;
mod mixing;
mod mods;
mod music;
mod take;

use std::sync::LazyLock;

use burgage_content::Content;
use burgage_grid::{Seed, Vec2};
use burgage_sound::*;

use self::take::Take;

const FULL: Volumes = Volumes { master: 1.0, ambience: 1.0, effects: 1.0, music: 1.0, is_muted: false };

fn mixer() -> Mixer {
    static SOUNDS: LazyLock<Sounds> =
        LazyLock::new(|| Sounds::load(&Content::built_in()).unwrap_or_else(|problems| panic!("{problems}")));
    mixer_of(SOUNDS.clone())
}

fn mixer_of(sounds: Sounds) -> Mixer {
    let mut mixer = Mixer::new(sounds, Seed::from_text("tests"));
    mixer.set_volumes(FULL);
    mixer
}

fn noon() -> Surroundings {
    Surroundings { hour: 12.5, ..Surroundings::default() }
}

/// As much as can be heard at once.
fn uproar() -> Surroundings {
    Surroundings {
        sea: 1.0,
        river: 1.0,
        wood: 1.0,
        field: 1.0,
        townsfolk: 500,
        is_festive: true,
        building_sites: 9,
        fire: 1.0,
        rain: 1.0,
        storm: 1.0,
        has_bell: true,
        ..noon()
    }
}
