//! How a people make music. `audio/music.ron` explains the fields to modders.

use burgage_content::{Listed, Span, schema::Within};
use serde::Deserialize;

use super::within;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Score {
    /// The id of a style, or [`Score::DEFAULT`].
    pub(crate) id: String,
    pub(crate) instrument: String,
    pub(crate) drone: String,
    pub(crate) drum: String,
    /// In hertz.
    pub(crate) tonic: f32,
    /// The semitones of each degree above the tonic.
    mode: Vec<u8>,
    /// Beats a minute, when all is calm.
    pub(crate) tempo: f32,
    /// The beats in a bar.
    pub(crate) metre: Within<2, 7>,
    /// The seconds for which a note sounds on under the next.
    pub(crate) ring: f32,
    /// The seconds of silence between tunes.
    pub(crate) rest: Span<f32>,
}

impl Listed for Score {
    const LIST: &'static str = "audio/music";

    fn id(&self) -> &str {
        &self.id
    }
}

impl Score {
    /// The music of any style that has none of its own.
    pub(crate) const DEFAULT: &str = "default";

    /// The pitch of a degree of the mode, where 0 is the tonic and the degrees go on into other octaves.
    pub(crate) fn hertz(&self, degree: i32) -> f32 {
        let count = self.mode.len() as i32;
        let semitones =
            12 * degree.div_euclid(count) + i32::from(self.mode[degree.rem_euclid(count) as usize]);
        self.tonic * libm::exp2f(semitones as f32 / 12.0)
    }

    /// The degree that is nearest to a fifth above the tonic.
    pub(crate) fn dominant(&self) -> i32 {
        (0..)
            .zip(&self.mode)
            .min_by_key(|(_, semitones)| semitones.abs_diff(7))
            .map_or(0, |(degree, _)| degree)
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        within("tonic", self.tonic, 110.0..=440.0)?;
        within("tempo", self.tempo, 30.0..=160.0)?;
        within("ring", self.ring, 0.05..=5.0)?;
        within("rest", self.rest.least, 0.0..=600.0)?;
        within("rest", self.rest.most, 0.0..=600.0)?;
        match self.mode[..] {
            [0, _, _, _, .., 0..=11] if self.mode.is_sorted_by(|a, b| a < b) => Ok(()),
            _ => Err("a mode is five or more rising semitones, from 0 to at most 11".to_owned()),
        }
    }
}
