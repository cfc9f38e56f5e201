//! Replaces files whole or not at all, and leaves nothing behind when it is given up.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

use atomic_write_file::AtomicWriteFile;

use crate::{Cause, SaveError, permission::MayReplace};

/// Every temporary file of the process, where the handler of a signal can remove them.
static UNFINISHED: Mutex<BTreeMap<u64, AtomicWriteFile>> = Mutex::new(BTreeMap::new());
static NEXT_KEY: AtomicU64 = AtomicU64::new(0);

fn unfinished() -> MutexGuard<'static, BTreeMap<u64, AtomicWriteFile>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end: removes its temporary files, and holds up all writing while the guard lives.
#[must_use]
pub fn abandon_replacements() -> impl Sized {
    let mut files = unfinished();
    files.clear();
    files
}

/// A file being written beside the one whose place it will take. Dropping it changes nothing.
pub struct Replacement {
    file: File,
    path: PathBuf,
    entry: Entry,
}

struct Entry(u64);

impl Drop for Entry {
    fn drop(&mut self) {
        unfinished().remove(&self.0);
    }
}

impl Replacement {
    /// Begins a file that is not a save, and so may not take the place of one.
    pub fn begin(path: &Path) -> Result<Self, SaveError> {
        Self::begin_as(path, MayReplace::AllButSaves).map_err(|cause| cause.at(path))
    }

    /// Finds out, before any long work, whether [`begin`](Self::begin) would fail. It changes nothing.
    pub fn check(path: &Path) -> Result<(), SaveError> {
        Self::check_as(path, MayReplace::AllButSaves).map_err(|cause| cause.at(path))
    }

    /// Puts files in their places, once all of them are on the disk. No signal ends the process between two.
    pub fn commit(files: impl IntoIterator<Item = Self>) -> Result<(), SaveError> {
        let mut synced = Vec::new();
        for Self { file, path, entry } in files {
            file.sync_all().map_err(|error| Cause::Unwritable(error).at(&path))?;
            synced.push((path, entry));
        }
        let mut unfinished = unfinished();
        synced.iter().try_for_each(|(path, entry)| {
            let file = unfinished.remove(&entry.0).ok_or(io::ErrorKind::Interrupted.into());
            file.and_then(AtomicWriteFile::commit).map_err(|error| Cause::Unwritable(error).at(path))
        })
    }

    pub(crate) fn write_whole(path: &Path, may: MayReplace, parts: &[&[u8]]) -> Result<(), Cause> {
        let mut file = Self::begin_as(path, may)?;
        parts.iter().try_for_each(|part| file.write_all(part)).map_err(Cause::Unwritable)?;
        Self::commit([file]).map_err(|error| error.cause)
    }

    pub(crate) fn check_as(path: &Path, may: MayReplace) -> Result<(), Cause> {
        may.check(path)?;
        // Folders that are missing would be made in the nearest that is not.
        let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(Path::new(""));
        let name = path.file_name().filter(|_| !path.to_string_lossy().ends_with(std::path::is_separator));
        let name = name.ok_or_else(|| Cause::Unwritable(io::Error::other("it names a folder")))?;
        let trial = if path.parent() == Some(folder) { path.to_owned() } else { folder.join(name) };
        Self::open(&trial).map(drop).map_err(Cause::Unwritable)
    }

    fn begin_as(path: &Path, may: MayReplace) -> Result<Self, Cause> {
        may.check(path)?;
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Cause::Unwritable)?;
        Self::open(path).map_err(Cause::Unwritable)
    }

    fn open(path: &Path) -> io::Result<Self> {
        // A rename would put a file in the place of a link.
        let linked = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut unfinished = unfinished();
        let temporary = AtomicWriteFile::open(linked)?;
        let (file, key) = (temporary.as_file().try_clone()?, NEXT_KEY.fetch_add(1, Ordering::Relaxed));
        unfinished.insert(key, temporary);
        Ok(Self { file, path: path.to_owned(), entry: Entry(key) })
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
