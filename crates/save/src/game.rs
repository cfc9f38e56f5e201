//! Writes, reads and lists saved games.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
};

use burgage_content::Content;
use burgage_sim::Snapshot;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Cause, Header, SaveError,
    container::{self, Reader},
    folders::EXTENSION,
    migration,
};

/// Saves a game, making the folder if need be. A failure leaves any earlier file at this path whole.
pub fn write(path: &Path, header: &Header, snapshot: &Snapshot, content: &Content) -> Result<(), SaveError> {
    let write = || container::write(path, &encode(header)?, &content.with_names(|| encode(snapshot))?);
    write().map_err(|cause| cause.at(path))
}

/// Opens a saved game of this or any earlier format, ready to install. The file is never changed.
pub fn read(path: &Path, content: &Content) -> Result<(Header, Snapshot), SaveError> {
    let read = || {
        let (reader, header) = open(path)?;
        let missing = header.missing_mods(content);
        if !missing.is_empty() {
            return Err(Cause::MissingMods(missing));
        }
        let body = migration::upgrade(reader.version(), reader.body()?)?;
        let snapshot: Snapshot = content.with_names(|| decode(&body))?;
        snapshot.check().map_err(|fault| Cause::Damaged(fault.to_string()))?;
        Ok((header, snapshot))
    };
    read().map_err(|cause| cause.at(path))
}

/// Reads a save's header alone, which takes no longer for a larger world.
pub fn read_header(path: &Path) -> Result<Header, SaveError> {
    open(path).map(|(_, header)| header).map_err(|cause| cause.at(path))
}

/// Every save in a folder, newest first, those that cannot be opened included.
pub fn list(folder: &Path) -> Vec<(PathBuf, Result<Header, SaveError>)> {
    let is_save = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut saves: Vec<_> = paths.filter(is_save).map(|path| (path.clone(), read_header(&path))).collect();
    saves.sort_by_cached_key(|(path, header)| {
        let modified = || fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
        (Reverse(header.as_ref().ok().map(|header| header.saved_at).or_else(modified)), path.clone())
    });
    saves
}

pub fn delete(path: &Path) -> Result<(), SaveError> {
    fs::remove_file(path).map_err(|error| Cause::Undeletable(error).at(path))
}

fn open(path: &Path) -> Result<(Reader, Header), Cause> {
    let reader = Reader::open(path)?;
    let header = decode(&reader.header)?;
    Ok((reader, header))
}

fn encode(value: &impl Serialize) -> Result<Vec<u8>, Cause> {
    rmp_serde::to_vec_named(value).map_err(|error| Cause::Unwritable(io::Error::other(error)))
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    // The default depth could overflow the stack of a worker thread.
    decoder.set_max_depth(64);
    T::deserialize(&mut decoder).map_err(|error| Cause::Incompatible(error.to_string()))
}
