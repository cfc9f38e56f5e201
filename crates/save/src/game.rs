//! Writes, reads and lists saved games.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use burgage_content::Content;
use burgage_sim::Snapshot;

use crate::{
    Cause, Header, Replacement, SaveError,
    container::{self, Reader, decode, encode},
    migration,
    permission::MayReplace,
    read_header,
};

/// Saves a game, making the folder if need be. It replaces only a save of the same game, and a failure leaves that whole.
pub fn write(path: &Path, header: &Header, snapshot: &Snapshot, content: &Content) -> Result<(), SaveError> {
    write_as(path, MayReplace::SavesOf(header.game_id(), content), header, snapshot, content)
}

pub(crate) fn write_as(
    path: &Path,
    may: MayReplace,
    header: &Header,
    snapshot: &Snapshot,
    content: &Content,
) -> Result<(), SaveError> {
    let write = || {
        let parts = container::pack(encode(header)?, &content.with_names(|| encode(snapshot))?)?;
        Replacement::write_whole(path, may, &parts.each_ref().map(Vec::as_slice))
    };
    write().map_err(|cause| cause.at(path))
}

/// Opens a saved game of this or any earlier format, ready to install. The file is never changed.
pub fn read(path: &Path, content: &Content) -> Result<(Header, Snapshot), SaveError> {
    let read = || -> Result<_, Cause> {
        let reader = Reader::open(path)?;
        let header: Header = decode(&reader.header)?;
        header.require_mods(content)?;
        let body = migration::upgrade(reader.version(), reader.body()?)?;
        let snapshot: Snapshot = content.with_names(|| decode(&body))?;
        snapshot.check().map_err(|fault| Cause::Damaged(fault.to_string()))?;
        Ok((header, snapshot))
    };
    read().map_err(|cause| cause.at(path))
}

/// Every save in a folder, newest first, those that cannot be opened included.
pub fn list(folder: &Path) -> Vec<(PathBuf, Result<Header, SaveError>)> {
    let is_save = |path: &PathBuf| {
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && container::has_extension(path)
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
