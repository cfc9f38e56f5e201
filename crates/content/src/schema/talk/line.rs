//! The template of one spoken line: `(glum, !here) [Ah|Well], {good} {good? is|are} dear. <sigh>`

use serde::Deserialize;

const MOST_CHARS: usize = 400;

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Line {
    /// What must hold for it to be said.
    pub clauses: Vec<Clause>,
    pub pieces: Vec<Piece>,
}

/// Something that must be true of the speaker or the fact, or with `!`, false.
#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Clause {
    pub name: String,
    pub holds: bool,
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    /// `{good}`
    Slot(String, Inflection),
    /// `<sigh>`
    Phrase(String),
    /// `[this|that]`
    OneOf(Vec<Vec<Piece>>),
}

#[derive(Debug)]
pub enum Inflection {
    Plain,
    /// `{a kind}`: "an inn".
    WithArticle,
    /// `{many kind}`: "bakeries".
    Plural,
    /// `{good? is|are}`: the first if the slot is singular, else the second.
    Agreeing(String, String),
}

impl Line {
    /// Every piece, with those among its alternatives.
    pub fn all_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flat_map(|piece| {
            let ways = if let Piece::OneOf(ways) = piece { &ways[..] } else { &[] };
            std::iter::once(piece).chain(ways.iter().flatten())
        })
    }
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
            rest = after;
            clauses.extend(until(&mut rest, '(', ')')?.split(',').map(|clause| clause.to_owned().into()));
            rest = rest.trim_start();
        }
        if rest.is_empty() {
            return Err("a line cannot be empty".to_owned());
        }
        Ok(Self { clauses, pieces: pieces(&mut rest, false)? })
    }
}

/// Reads to the end of the text or, within square brackets, of one alternative.
fn pieces(rest: &mut &str, is_alternative: bool) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    loop {
        let (text, marked) =
            rest.split_at(rest.find(['{', '}', '<', '>', '[', ']', '|']).unwrap_or(rest.len()));
        pieces.extend((!text.is_empty()).then(|| Piece::Text(text.to_owned())));
        *rest = marked;
        let Some(mark) = marked.chars().next() else { return Ok(pieces) };
        if is_alternative && matches!(mark, '|' | ']') {
            return Ok(pieces);
        }
        *rest = &marked[1..];
        pieces.push(match mark {
            '{' => slot(until(rest, '{', '}')?)?,
            '<' => Piece::Phrase(until(rest, '<', '>')?.to_owned()),
            '[' if is_alternative => return Err("square brackets cannot nest".to_owned()),
            '[' => alternatives(rest)?,
            '|' => return Err("\"|\" belongs between square brackets".to_owned()),
            _ => return Err(format!("\"{mark}\" closes nothing")),
        });
    }
}

fn alternatives(rest: &mut &str) -> Result<Piece, String> {
    let mut ways = Vec::new();
    loop {
        ways.push(pieces(rest, true)?);
        let (mark, after) = rest.split_at_checked(1).ok_or_else(|| unclosed('[', ']'))?;
        *rest = after;
        if mark == "]" {
            return Ok(Piece::OneOf(ways));
        }
    }
}

fn slot(text: &str) -> Result<Piece, String> {
    let (name, inflection) = match (text.split_once('?'), text.split_once(' ')) {
        (Some((name, ways)), _) => match ways.trim().split('|').collect::<Vec<_>>()[..] {
            [one, many] => (name, Inflection::Agreeing(one.to_owned(), many.to_owned())),
            _ => return Err(format!("\"{{{text}}}\" needs a singular and a plural, as in {{good? is|are}}")),
        },
        (None, Some(("a", name))) => (name, Inflection::WithArticle),
        (None, Some(("many", name))) => (name, Inflection::Plural),
        (None, Some(_)) => return Err(format!("in \"{{{text}}}\", only \"a\" or \"many\" may come first")),
        (None, None) => (text, Inflection::Plain),
    };
    Ok(Piece::Slot(name.trim().to_owned(), inflection))
}

/// Takes the text up to a closing bracket, and the bracket.
fn until<'a>(rest: &mut &'a str, open: char, close: char) -> Result<&'a str, String> {
    let (inside, after) = rest
        .split_once(close)
        .filter(|(inside, _)| !inside.contains(open))
        .ok_or_else(|| unclosed(open, close))?;
    *rest = after;
    Ok(inside)
}

fn unclosed(open: char, close: char) -> String {
    format!("a \"{open}\" has no \"{close}\"")
}
