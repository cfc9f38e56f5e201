//! Opens ordinary files.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

/// Opens a file and gives its length.
pub(crate) fn open(path: &Path) -> io::Result<(File, u64)> {
    // Opening a pipe would wait for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(not_a_file());
    }
    Ok((File::open(path)?, metadata.len()))
}

pub(crate) fn not_a_file() -> io::Error {
    io::Error::other("it is not an ordinary file")
}
