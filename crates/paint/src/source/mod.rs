//! The art as its files hold it.

mod drawing;
mod library;
pub(crate) mod schema;

use burgage_content::File;

use crate::prelude::*;

pub(crate) use drawing::{Drawing, Palette};
pub(crate) use library::Library;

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
