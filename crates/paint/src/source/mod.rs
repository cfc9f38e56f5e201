//! The art as its files hold it.

mod drawing;
mod library;
pub(crate) mod schema;

use burgage_content::File;
use serde::de::DeserializeOwned;

use crate::prelude::*;

pub(crate) use drawing::{Drawing, Palette};
pub(crate) use library::Library;

/// Something that art files list by id, and that a mod may add to or replace by id.
pub(crate) trait Listed: DeserializeOwned {
    /// The entries are in `<LIST>.ron`, and in every `.ron` file under `<LIST>/`.
    const LIST: &'static str;

    fn id(&self) -> &str;
}

/// Every entry of a list, with where it was written. One that is replaced keeps its place.
pub(crate) fn read<T: Listed>(files: &Files, problems: &mut Problems) -> Vec<(Origin, T)> {
    let mut entries = Vec::<(Origin, T)>::new();
    for file in files.matching(T::LIST, "ron") {
        let (text, mut seen) = (file.text(), Vec::new());
        for entry in file.parse::<Vec<T>>().map_err(|problem| problems.0.push(problem)).unwrap_or_default() {
            let repeats = seen.iter().filter(|id| *id == entry.id()).count();
            let origin = file.line(line_of(&text, entry.id(), repeats));
            if repeats > 0 {
                problems.report(&origin, format!("this file already has an entry \"{}\"", entry.id()));
            }
            seen.push(entry.id().to_owned());
            match entries.iter_mut().find(|(_, earlier)| earlier.id() == entry.id()) {
                Some(earlier) => *earlier = (origin, entry),
                None => entries.push((origin, entry)),
            }
        }
    }
    entries
}

fn line_of(text: &str, id: &str, repeats: usize) -> usize {
    let quoted = format!("\"{id}\"");
    let mut labelled =
        text.match_indices(&quoted).filter(|(start, _)| text[..*start].trim_end().ends_with("id:"));
    labelled.nth(repeats).map_or(1, |(start, _)| text[..start].matches('\n').count() + 1)
}

/// Refuses files under `art/` that nothing would read.
pub(crate) fn strays(files: &Files) -> impl Iterator<Item = Problem> {
    let is_read = |file: &File| match file.path.ends_with(".ron") {
        true => schema::LISTS.iter().any(|list| file.matches(list, "ron")),
        false => file.path.starts_with(library::PNG_FOLDER),
    };
    files.iter().filter(move |file| file.path.starts_with("art/") && !is_read(file)).map(|file| {
        Origin::whole(&file.shown_as).problem(match file.path.strip_suffix(".ron") {
            Some(stem) => no_such("list of art", stem, schema::LISTS.iter().copied()),
            None => "sprites belong under art/sprites".to_owned(),
        })
    })
}
