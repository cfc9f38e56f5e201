//! What is wrong with content, and where.

use std::fmt;

use crate::limits::MAX_ID_CHARS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub file: String,
    /// Counted from 1, or 0 for a whole file or folder.
    pub line: usize,
}

impl Origin {
    /// A file or folder, rather than a line of it.
    pub fn whole(file: impl fmt::Display) -> Self {
        Self { file: file.to_string(), line: 0 }
    }

    pub fn problem(&self, message: impl fmt::Display) -> Problem {
        Problem { origin: self.clone(), message: message.to_string() }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {message}")]
pub struct Problem {
    pub origin: Origin,
    pub message: String,
}

/// Every problem found in one load, shown one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    pub fn or_ok<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn report(&mut self, origin: &Origin, message: impl fmt::Display) {
        self.0.push(origin.problem(message));
    }

    /// Reports `message` unless the condition holds.
    pub fn insist(&mut self, holds: bool, origin: &Origin, message: impl fmt::Display) {
        self.0.extend((!holds).then(|| origin.problem(message)));
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

/// Says that a name is unknown, and offers the nearest of the known ones.
pub fn no_such<'a>(noun: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let name: String = name.chars().take(2 * MAX_ID_CHARS).collect();
    let lower = name.to_lowercase();
    // Edit distance alone favours short names, so that "smoked" would be offered "stone".
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        strsim::normalized_damerau_levenshtein(&known, &lower) + strsim::sorensen_dice(&known, &lower) / 2.0
    };
    match known.into_iter().map(|known| (likeness(known), known)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, nearest)) => format!("there is no {noun} \"{name}\"; the nearest is \"{nearest}\""),
        None => format!("there is no {noun} \"{name}\""),
    }
}
