//! What is wrong with content, and where.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
}

impl Origin {
    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem { origin: self.clone(), message: message.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {message}", origin.file, origin.line)]
pub struct Problem {
    pub origin: Origin,
    pub message: String,
}

/// Every problem found in one load, shown one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}
