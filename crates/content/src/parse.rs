//! Parses RON, and turns its errors into plain messages with a line and the nearest valid name.

use std::fmt;

use ron::{
    Error,
    error::{Position, SpannedError},
    extensions::Extensions,
};
use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny},
};

use crate::no_such;

/// A failure gives its line, counted from 1, and its cause.
pub(crate) fn from_ron<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, (usize, String)> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|SpannedError { code, span }| {
        let line = match code {
            // These are noticed only at the next thing written, which may be lines further on.
            Error::ExpectedComma | Error::ExpectedStructLikeEnd => line_of_code_before(text, span.end),
            Error::MissingStructField { .. } if is_last_line(text, span.end.line) => 1,
            _ => span.end.line,
        };
        let message = if text.trim().is_empty() {
            "this file is empty".to_owned()
        } else if has_odd_space(text.lines().nth(line - 1).unwrap_or_default()) {
            "this line has a no-break space, as pasted text may; type a plain one".to_owned()
        } else {
            explain(code)
        };
        (line, message)
    })
}

fn line_of_code_before(text: &str, place: Position) -> usize {
    let has_code = |&(number, line): &(usize, &str)| {
        let length = if number == place.line { place.col - 1 } else { usize::MAX };
        let before: String = line.chars().take(length).collect();
        !before.trim().is_empty() && !before.trim().starts_with("//")
    };
    (1..=place.line).zip(text.lines()).filter(has_code).last().map_or(1, |(number, _)| number)
}

fn has_odd_space(line: &str) -> bool {
    line.split('"').step_by(2).any(|unquoted| unquoted.contains('\u{a0}'))
}

fn is_last_line(text: &str, line: usize) -> bool {
    text.trim_end().lines().count() == line
}

fn explain(error: Error) -> String {
    match error {
        Error::NoSuchStructField { found, .. } if found == "add" => {
            "\"add\" belongs at the top of a rules file, or of an entry with \"change\" in place of \"id\""
                .to_owned()
        }
        Error::NoSuchStructField { expected, found, .. } => {
            no_such("field", &found, expected.iter().copied())
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            no_such("choice", &found, expected.iter().copied())
        }
        Error::MissingStructField { field, .. } => format!("the field \"{field}\" is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field \"{field}\" is given twice"),
        Error::ExpectedString | Error::UnexpectedChar('“' | '”' | '‘' | '’') => {
            "expected text in straight double quotes".to_owned()
        }
        Error::ExpectedComma => "a comma or a closing bracket is missing".to_owned(),
        Error::ExpectedArray => "expected a list, in square brackets".to_owned(),
        Error::Eof => "the file ends too soon; is a bracket or a quote left open?".to_owned(),
        Error::IntegerOutOfBounds => "this number is out of range for its field".to_owned(),
        Error::ExceededRecursionLimit => "the brackets nest too deeply".to_owned(),
        Error::Message(message) => message,
        other => {
            let mut message = other.to_string();
            message.get_mut(..1).map(str::make_ascii_lowercase);
            message
        }
    }
}

/// Any value without `inf` or `NaN` in it. RON allows both, and no rule of the game could use either.
pub(crate) struct Finite;

impl<'de> Deserialize<'de> for Finite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($value:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> de::Visitor<'de> for Finite {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    accept!(visit_unit(), visit_none(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_str(&str));

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        if (number as f32).is_finite() { Ok(self) } else { Err(E::custom("this is not a finite number")) }
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Self, D::Error> {
        Self::deserialize(inner)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        while fields.next_entry::<IgnoredAny, Self>()?.is_some() {}
        Ok(self)
    }
}
