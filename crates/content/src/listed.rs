//! Lists that other crates read, whose entries are replaced whole.

use serde::de::DeserializeOwned;

use crate::{Files, Origin, Problems};

/// Something that art or audio files list by id, and that a mod may add to or replace by id.
pub trait Listed: DeserializeOwned {
    /// The entries are in `<LIST>.ron`, and in every `.ron` file under `<LIST>/`.
    const LIST: &'static str;

    fn id(&self) -> &str;
}

/// Every entry of a list, with where it was written. One that is replaced keeps its place.
pub fn read_listed<T: Listed>(files: &Files, problems: &mut Problems) -> Vec<(Origin, T)> {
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
