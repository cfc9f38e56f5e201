//! Why a subcommand or an export failed, and the exit code that says so.

use std::{io, path::Path, process::ExitCode};

use burgage_content::{Problem, Problems};
use burgage_save::SaveError;
use burgage_worldgen::GenerateError;

use crate::progress;

/// One plain message that names the cause.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: Kind,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Usage,
    Failure,
    /// The reader has had enough, which is no fault.
    ClosedPipe,
}

impl Error {
    /// A bad flag.
    pub(crate) fn usage(message: impl ToString) -> Self {
        Self { kind: Kind::Usage, message: message.to_string() }
    }

    pub(crate) fn failure(message: impl ToString) -> Self {
        Self { kind: Kind::Failure, message: message.to_string() }
    }

    /// A failure to write a file or, without one, standard output.
    pub(crate) fn writing(file: Option<&Path>, cause: &io::Error) -> Self {
        let place = file.map_or("to standard output".to_owned(), |file| file.display().to_string());
        let kind = if cause.kind() == io::ErrorKind::BrokenPipe { Kind::ClosedPipe } else { Kind::Failure };
        Self { kind, message: format!("cannot write {place}: {cause}") }
    }

    pub(crate) fn report(&self) -> ExitCode {
        let code = match self.kind {
            Kind::ClosedPipe => return ExitCode::SUCCESS,
            Kind::Failure => 1,
            Kind::Usage => 2,
        };
        progress::note(&format!("error: {self}"));
        ExitCode::from(code)
    }
}

impl From<Problems> for Error {
    fn from(problems: Problems) -> Self {
        Self::failure(problems)
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::failure(problem)
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        Self::failure(error)
    }
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Settings(_) => Self::usage(error),
            _ => Self::failure(error),
        }
    }
}
