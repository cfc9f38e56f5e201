//! Why a subcommand failed, and the exit code that says so.

use std::{io, process::ExitCode};

use burgage_content::{Problem, Problems};
use burgage_export::Error as ExportError;
use burgage_worldgen::GenerateError;

use crate::{prelude::*, progress};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A bad flag.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failure(String),
    /// The program reading the output has closed the pipe, as `head` does. This counts as success.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Error {
    pub(crate) fn usage(message: impl ToString) -> Self {
        Self::Usage(message.to_string())
    }

    pub(crate) fn failure(message: impl ToString) -> Self {
        Self::Failure(message.to_string())
    }

    pub(crate) fn report(&self) -> ExitCode {
        let (message, code) = match self {
            Self::ClosedPipe => return ExitCode::SUCCESS,
            Self::Failure(message) => (message, 1),
            Self::Usage(message) => (message, 2),
        };
        progress::note(&format!("error: {message}"));
        ExitCode::from(code)
    }
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Invalid(message) => Self::Usage(message),
            ExportError::Write { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::failure(error),
        }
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
