//! Writes to a file, a pipe or standard output.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use burgage_save::Replacement;

use crate::{Error, prelude::*};

/// Fails early if [`write_to`] could not write this file.
pub fn check_writable(file: &Path) -> Result<(), Error> {
    let missing = file.parent().filter(|&folder| folder != "" && !folder.is_dir());
    let fault = match missing {
        Some(folder) => format!("there is no folder {}", folder.display()),
        None if file.is_dir() => "it is a folder".to_owned(),
        None if is_stream(file) => return Ok(()),
        None => return Ok(Replacement::check(file)?),
    };
    Err(Error::writing(Some(file), io::Error::other(fault)))
}

/// A pipe or a device, which is written in place: a rename would put a file there instead.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Fills a file or, without one, standard output. A failure leaves any earlier file unchanged.
pub fn write_to(
    file: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let written = match file {
        None => buffered(io::stdout(), fill),
        Some(path) if is_stream(path) => File::create(path).and_then(|out| buffered(out, fill)),
        Some(path) => return Ok(Replacement::commit([prepare(path, fill)?])?),
    };
    written.map_err(|cause| Error::writing(file, cause))
}

/// Writes a temporary file, which replaces `path` only when it is committed.
pub(crate) fn prepare(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Replacement, Error> {
    let mut replacement = Replacement::begin(path)?;
    buffered(&mut replacement, fill).map_err(|cause| Error::writing(Some(path), cause))?;
    Ok(replacement)
}

fn buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    fill(&mut out)?;
    out.flush()
}

/// One value, on one line.
pub fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
