//! The flags that say where a result goes, and in what format.

use std::{
    fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use burgage_export::check_writable;
use clap::builder::PossibleValue;

use crate::{error::Error, flags::WorldFlags, prelude::*};

#[derive(Args)]
pub(crate) struct OutputFlags {
    /// Write to a file, whose extension picks the format [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The format, whatever the extension [default: text]
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    format: Option<FormatFlag>,
}

/// Lets clap parse a [`Format`], whose crate does not depend on clap.
#[derive(Clone, Copy)]
struct FormatFlag(Format);

impl ValueEnum for FormatFlag {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<FormatFlag>> =
            LazyLock::new(|| Format::ALL.iter().copied().map(FormatFlag).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.name()).alias(self.0.extension()).aliases(self.0.aliases()))
    }
}

impl OutputFlags {
    /// `None` is standard output.
    pub(crate) fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|&path| path != "-")
    }

    /// Picks one of a subcommand's formats, and checks that the output can be written before any long work.
    pub(crate) fn settle(&self, offered: &[Format], world: &WorldFlags) -> Result<Format, Error> {
        let format = self.format.map_or_else(|| self.format_by_extension(offered), |flag| Ok(flag.0))?;
        format.require_among(offered)?;
        match self.file() {
            Some(file) => {
                check_file(file, world)?;
                format.companion(file).map_or(Ok(()), |companion| check_file(&companion, world))?;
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
        FormatFlag::from_str(&extension.to_string_lossy(), true).map(|flag| flag.0).map_err(|_| {
            let known: Vec<_> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
            let (extension, known) = (extension.display(), known.join(", "));
            Error::usage(format!("\".{extension}\" names no format: use one of {known}, or add --format"))
        })
    }
}

fn check_file(file: &Path, world: &WorldFlags) -> Result<(), Error> {
    // A file that does not exist yet has no canonical path, so its folder is made canonical instead.
    let resolved = |path: &Path| {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok()?;
        Some(fs::canonicalize(path.parent()?).unwrap_or(path.parent()?.to_owned()).join(path.file_name()?))
    };
    if world.load.iter().chain(&world.save).any(|save| resolved(save) == resolved(file)) {
        return Err(Error::usage(format!("--out would overwrite the save {}", file.display())));
    }
    Ok(check_writable(file)?)
}
