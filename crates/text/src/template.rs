//! Text with blanks to fill in: `[Ah|Well], {good} {good? is|are} dear. <sigh>`

use crate::english::{is_plural, plural, with_article};

#[derive(Debug)]
pub struct Template(pub Vec<Piece>);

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

/// Supplies what a template leaves open.
pub trait Filler {
    fn slot(&mut self, name: &str) -> String;

    fn phrase(&mut self, _id: &str) -> String {
        String::new()
    }

    /// Picks one of so many alternatives.
    fn choose(&mut self, _count: usize) -> usize {
        0
    }
}

impl<F: FnMut(&str) -> String> Filler for F {
    fn slot(&mut self, name: &str) -> String {
        self(name)
    }
}

/// Replaces each `{name}` in prose.
pub fn fill_blanks(text: &str, mut value_of: impl FnMut(&str) -> String) -> String {
    Template::of_prose(text, ['{', '}']).fill(&mut value_of)
}

impl Template {
    /// Reads every kind of [`Piece`].
    pub fn parse(mut text: &str) -> Result<Self, String> {
        pieces(&mut text, false).map(Self)
    }

    /// Reads only plain slots, between the given brackets. Every other mark is text.
    pub fn of_prose(mut text: &str, [open, close]: [char; 2]) -> Self {
        let mut pieces = Vec::new();
        while let Some((before, mut rest)) = text.split_once(open)
            && let Ok(name) = until(&mut rest, open, close)
        {
            pieces.extend([Piece::Text(before.to_owned()), Piece::Slot(name.to_owned(), Inflection::Plain)]);
            text = rest;
        }
        pieces.push(Piece::Text(text.to_owned()));
        Self(pieces)
    }

    /// Every piece, with those among its alternatives.
    pub fn all_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.0.iter().flat_map(|piece| {
            let ways = if let Piece::OneOf(ways) = piece { &ways[..] } else { &[] };
            std::iter::once(piece).chain(ways.iter().flatten())
        })
    }

    /// The names of the slots, those among its alternatives included.
    pub fn slots(&self) -> impl Iterator<Item = &str> {
        self.all_pieces()
            .filter_map(|piece| if let Piece::Slot(name, _) = piece { Some(name.as_str()) } else { None })
    }

    pub fn fill(&self, filler: &mut impl Filler) -> String {
        fill(&self.0, filler)
    }
}

fn fill(pieces: &[Piece], filler: &mut impl Filler) -> String {
    let texts = pieces.iter().map(|piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Slot(name, Inflection::Plain) => filler.slot(name),
        Piece::Slot(name, Inflection::WithArticle) => with_article(&filler.slot(name)),
        Piece::Slot(name, Inflection::Plural) => plural(&filler.slot(name)),
        Piece::Slot(name, Inflection::Agreeing(one, many)) => {
            if is_plural(&filler.slot(name)) { many } else { one }.clone()
        }
        Piece::OneOf(ways) => fill(&ways[filler.choose(ways.len())], filler),
        Piece::Phrase(id) => filler.phrase(id),
    });
    texts.collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_inflected_and_prose_keeps_its_other_marks() {
        let line = Template::parse("[Ah|Well], {a x}, {many x}, {y? is|are}").unwrap();
        let mut words = |name: &str| if name == "x" { "inn" } else { "bricks" }.to_owned();
        assert_eq!(line.fill(&mut words), "Ah, an inn, inns, are");
        assert_eq!(fill_blanks("<[{x}|}] {", words), "<[inn|}] {");
    }
}
