//! The audio as its files hold it.

mod recipe;
mod score;
mod wav;

use std::ops::RangeInclusive;

use burgage_content::{AUDIO_FOLDER, File, Files, Listed, Origin, Problem, no_such};

pub(crate) use recipe::{Layer, Recipe, Source};
pub(crate) use score::Score;
pub(crate) use wav::Recording;

/// Refuses lists under `audio/` that nothing would read.
pub(crate) fn strays(files: &Files) -> impl Iterator<Item = Problem> {
    const LISTS: [&str; 2] = [Recipe::LIST, Score::LIST];
    let is_stray = |file: &&File| !LISTS.iter().any(|list| file.matches(list, "ron"));
    files.iter().filter(|file| file.path.starts_with(AUDIO_FOLDER)).filter(is_stray).filter_map(|file| {
        let stem = file.path.strip_suffix(".ron")?;
        Some(Origin::whole(&file.shown_as).problem(no_such("list of audio", stem, LISTS)))
    })
}

fn within(field: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), String> {
    let (least, most) = (range.start(), range.end());
    match range.contains(&value) {
        true => Ok(()),
        false => Err(format!("in \"{field}\", {value} is not between {least} and {most}")),
    }
}
