//! The template of one spoken line: `(glum, !here) [Ah|Well], {good} {good? is|are} dear. <sigh>`

use burgage_text::Template;
use serde::Deserialize;

const MOST_CHARS: usize = 400;

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Line {
    /// What must hold for it to be said.
    pub clauses: Vec<Clause>,
    pub template: Template,
    /// As it was written, without its clauses.
    pub text: String,
}

/// Something that must be true of the speaker or the fact, or with `!`, false.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Clause {
    pub name: String,
    pub holds: bool,
}

impl From<String> for Clause {
    fn from(text: String) -> Self {
        let text = text.trim();
        Self { name: text.trim_start_matches('!').to_owned(), holds: !text.starts_with('!') }
    }
}

impl TryFrom<String> for Line {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.chars().count() > MOST_CHARS {
            return Err(format!("a line has {MOST_CHARS} characters at most"));
        }
        let mut rest = text.trim();
        let mut clauses = Vec::new();
        if let Some(after) = rest.strip_prefix('(') {
            let closed = after.split_once(')').filter(|(inside, _)| !inside.contains('('));
            let (inside, after) = closed.ok_or("a \"(\" has no \")\"")?;
            clauses.extend(inside.split(',').map(|clause| clause.to_owned().into()));
            rest = after.trim_start();
        }
        if rest.is_empty() {
            return Err("a line cannot be empty".to_owned());
        }
        Ok(Self { clauses, template: Template::parse(rest)?, text: rest.to_owned() })
    }
}
