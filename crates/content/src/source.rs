//! RON text that tracks where each line was written, even when it is joined from several files.

use std::fmt;

use ron::value::RawValue;
use serde::{Deserialize, Deserializer, de, de::DeserializeOwned};

use crate::{
    File, Origin, Problem,
    parse::{Finite, from_ron},
};

#[derive(Clone)]
pub(crate) struct Source {
    text: String,
    /// The lines of the text that begin a stretch, counted from 0, and where each was written.
    starts: Vec<(usize, Origin)>,
}

/// A value with named fields, such as `(labour: 12)` or `Ring(size: 3)`.
#[derive(Clone)]
pub(crate) struct Record {
    /// What stands before the bracket, which is usually nothing.
    pub(crate) name: String,
    pub(crate) fields: Vec<(String, Source)>,
    origin: Origin,
}

impl File {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        self.source().parse()
    }

    /// Reads a file that is one list, and says where each item was written.
    pub fn list<T: DeserializeOwned>(&self) -> Result<Vec<(Origin, T)>, Problem> {
        self.check_encoding()?;
        self.source().items()?.into_iter().map(|item| Ok((item.origin(), item.parse()?))).collect()
    }

    pub(crate) fn source(&self) -> Source {
        Source::new(self.text().into_owned(), self.line(1))
    }
}

impl Source {
    pub(crate) fn new(text: String, origin: Origin) -> Self {
        Self { text, starts: vec![(0, origin)] }
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>, origin: Origin) -> Self {
        let mut list = Self::new("[".to_owned(), origin);
        list.extend(items.into_iter().map(|item| item.between("", ",")));
        list.between("", "]")
    }

    pub(crate) fn origin(&self) -> Origin {
        self.origin_of(0)
    }

    pub(crate) fn peek<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Problem> {
        from_ron(&self.text).map_err(|(line, message)| self.origin_of(line - 1).problem(message))
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let value = self.peek()?;
        self.peek::<Finite>().map(|_| value)
    }

    /// Splits a whole file into its value and what stands before that: comments, and any `#![enable]`.
    pub(crate) fn split_preface(&self) -> Result<(Self, Self), Problem> {
        let value = self.peek::<&RawValue>()?.trim().get_ron();
        let mut parts = self.parts([&self.text[..self.offset_of(value)], value]);
        Ok((parts.remove(0), parts.remove(0)))
    }

    /// Splits a list, so that a mistake in an item does not hide those in the others.
    pub(crate) fn items(&self) -> Result<Vec<Self>, Problem> {
        Ok(self.parts(self.peek::<Vec<&RawValue>>()?.into_iter().map(|item| item.trim().get_ron())))
    }

    pub(crate) fn record(&self) -> Option<Record> {
        let (name, _) = self.text.strip_suffix(')')?.split_once('(')?;
        let (names, values): (Vec<_>, Vec<_>) = self.peek::<Fields>().ok()?.0.into_iter().unzip();
        let values = self.parts(values.into_iter().map(|value| value.trim().get_ron()));
        let fields = names.into_iter().zip(values).collect();
        Some(Record { name: name.trim().to_owned(), fields, origin: self.origin() })
    }

    /// The text without spaces, line comments and last commas, by which values are compared.
    pub(crate) fn compact(&self) -> String {
        let (mut compact, mut letters) = (String::new(), self.text.chars());
        let mut is_quoted = false;
        while let Some(letter) = letters.next() {
            is_quoted ^= letter == '"';
            match letter {
                '\\' => compact.extend(['\\'].into_iter().chain(letters.next())),
                _ if is_quoted => compact.push(letter),
                '/' => _ = letters.find(|&letter| letter == '\n'),
                ')' | ']' | '}' => {
                    compact.truncate(compact.trim_end_matches(',').len());
                    compact.push(letter);
                }
                _ if letter.is_whitespace() => {}
                _ => compact.push(letter),
            }
        }
        compact
    }

    fn between(self, before: &str, after: &str) -> Self {
        Self { text: format!("{before}{}{after}", self.text), ..self }
    }

    fn offset_of(&self, slice: &str) -> usize {
        slice.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn origin_of(&self, line: usize) -> Origin {
        let (start, origin) = &self.starts[self.starts_up_to(line) - 1];
        Origin { line: origin.line + line - start, ..origin.clone() }
    }

    fn starts_up_to(&self, line: usize) -> usize {
        self.starts.partition_point(|&(start, _)| start <= line)
    }

    /// Takes slices of the text, in order.
    fn parts<'a>(&'a self, slices: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let (mut counted, mut first) = (0, 0);
        let parts = slices.into_iter().map(|slice| {
            first += self.text[counted..self.offset_of(slice)].matches('\n').count();
            counted = self.offset_of(slice);
            let last = first + slice.matches('\n').count();
            let mut part = Self::new(slice.to_owned(), self.origin_of(first));
            let within = &self.starts[self.starts_up_to(first)..self.starts_up_to(last)];
            part.starts.extend(within.iter().map(|(start, origin)| (start - first, origin.clone())));
            part
        });
        parts.collect()
    }
}

/// Each begins a new line.
impl Extend<Self> for Source {
    fn extend<I: IntoIterator<Item = Self>>(&mut self, others: I) {
        let mut lines = self.text.matches('\n').count() + 1;
        for Self { text, starts } in others {
            self.starts.extend(starts.into_iter().map(|(start, origin)| (lines + start, origin)));
            lines += text.matches('\n').count() + 1;
            self.text.extend(["\n", &text]);
        }
    }
}

impl Record {
    pub(crate) fn get(&self, name: &str) -> Option<&Source> {
        self.fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<Source> {
        let place = self.fields.iter().position(|(field, _)| field == name)?;
        Some(self.fields.remove(place).1)
    }
}

impl From<Record> for Source {
    fn from(Record { name, fields, origin }: Record) -> Self {
        let mut source = Self::new(format!("{name}("), origin);
        source.extend(fields.into_iter().map(|(name, value)| value.between(&format!("{name}: "), ",")));
        source.between("", ")")
    }
}

/// The fields of a struct of any type, in order and unparsed.
#[derive(Default)]
struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> de::Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named fields")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(field) = fields.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
