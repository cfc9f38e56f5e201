//! Writes out the built-in content, for a modder to start from.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{Files, Origin, Problem};

/// Writes the built-in content into a folder as the start of a mod, and counts its files.
///
/// `extras` are more files, each with its path in the mod. If any would overwrite an edit, it writes nothing.
pub fn write_built_in(folder: &Path, extras: &[(String, Vec<u8>)]) -> Result<usize, Problem> {
    let built_in = Files::built_in();
    let extras = extras.iter().map(|(path, bytes)| (path, bytes.as_slice()));
    let files = built_in.iter().map(|file| (&file.path, &*file.bytes)).chain(extras);
    let targets: Vec<_> = files.map(|(path, bytes)| (folder.join(path), bytes)).collect();
    let is_edited = |(path, bytes): &&(PathBuf, &[u8])| fs::read(path).is_ok_and(|found| found != *bytes);
    if let Some((path, _)) = targets.iter().find(is_edited) {
        let message = "this differs from the built-in file, so nothing was written; choose an empty folder";
        return Err(Origin::whole(path.display()).problem(message));
    }
    for (path, bytes) in &targets {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
        written.map_err(|error| {
            Origin::whole(path.display()).problem(format!("this cannot be written: {error}"))
        })?;
    }
    Ok(targets.len())
}
