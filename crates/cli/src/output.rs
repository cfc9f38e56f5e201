//! Where a result goes and in what format, and how it is written.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use burgage_save::Replacement;
use clap::{Args, ValueEnum};
use serde::Serialize;

use crate::{
    error::Error,
    export::{Format, tileset_beside},
    flags::WorldFlags,
};

#[derive(Args)]
pub(crate) struct OutputFlags {
    /// Write to a file, whose extension picks the format [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format, whatever the extension [default: text]
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    format: Option<Format>,
}

impl OutputFlags {
    /// `None` is standard output.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != "-")
    }

    /// Picks one of a subcommand's formats, and finds what faults it can before any long work.
    pub(crate) fn settle(&self, offered: &[Format], world: &WorldFlags) -> Result<Format, Error> {
        let format = self.format.map_or_else(|| self.format_by_extension(offered), Ok)?;
        format.require_among(offered)?;
        match self.file() {
            Some(file) => {
                check_file(file, world)?;
                if format == Format::Tmx && !is_stream(file) {
                    check_file(&tileset_beside(file), world)?;
                }
            }
            None if format.is_binary() && io::stdout().is_terminal() => {
                return Err(Error::usage(format!("a terminal cannot show {format}: add --out FILE")));
            }
            None => {}
        }
        Ok(format)
    }

    fn format_by_extension(&self, offered: &[Format]) -> Result<Format, Error> {
        let Some(extension) = self.file().and_then(Path::extension) else { return Ok(Format::Text) };
        Format::from_str(&extension.to_string_lossy(), true).map_err(|_| {
            let known: Vec<_> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
            let (extension, known) = (extension.display(), known.join(", "));
            Error::usage(format!("\".{extension}\" names no format: use one of {known}, or add --format"))
        })
    }
}

fn check_file(file: &Path, world: &WorldFlags) -> Result<(), Error> {
    // A file that is yet to be made is known by its folder, however that is spelt.
    let resolved = |path: &Path| {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?;
        Some(fs::canonicalize(path.parent()?).unwrap_or(path.parent()?.to_owned()).join(path.file_name()?))
    };
    if world.load.iter().chain(&world.save).any(|save| resolved(save) == resolved(file)) {
        return Err(Error::usage(format!("--out would overwrite the save {}", file.display())));
    }
    let missing = file.parent().filter(|&folder| folder != "" && !folder.is_dir());
    let fault = match missing {
        Some(folder) => format!("there is no folder {}", folder.display()),
        None if file.is_dir() => "it is a folder".to_owned(),
        None if is_stream(file) => return Ok(()),
        None => return Ok(Replacement::check(file)?),
    };
    Err(Error::writing(Some(file), &io::Error::other(fault)))
}

/// A pipe or a device, which is written in place: a rename would put a file there instead.
pub(crate) fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Fills a file or, without one, standard output. A failure leaves any earlier file whole.
pub(crate) fn write_to(
    file: Option<&Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let written = match file {
        None => buffered(io::stdout(), fill),
        Some(path) if is_stream(path) => File::create(path).and_then(|out| buffered(out, fill)),
        Some(path) => return Ok(Replacement::commit([prepare(path, fill)?])?),
    };
    written.map_err(|cause| Error::writing(file, &cause))
}

/// Writes what is to replace a file, and leaves the file as it is.
pub(crate) fn prepare(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Replacement, Error> {
    let mut replacement = Replacement::begin(path)?;
    buffered(&mut replacement, fill).map_err(|cause| Error::writing(Some(path), &cause))?;
    Ok(replacement)
}

fn buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    fill(&mut out)?;
    out.flush()
}

/// One value, on one line.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
