//! Opens and replaces ordinary files.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

/// Opens a file and gives its length.
pub(crate) fn open(path: &Path) -> io::Result<(File, u64)> {
    // Opening a pipe would wait for ever.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(not_a_file());
    }
    Ok((File::open(path)?, metadata.len()))
}

/// Writes beside the file, flushes to the disk and renames, so that a failure leaves the earlier file whole.
pub(crate) fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    // A rename would put a file in the place of a link or a device.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return Err(not_a_file());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    file.commit()
}

fn not_a_file() -> io::Error {
    io::Error::other("it is not an ordinary file")
}
