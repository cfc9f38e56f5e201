//! Small values that refuse impossible contents as they are parsed, so the error has a line.

use std::{fmt::Display, ops::RangeInclusive};

use serde::Deserialize;

/// A fraction from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "f32")]
pub struct Share(f32);

impl Share {
    pub const WHOLE: Self = Self(1.0);

    #[inline]
    pub fn get(self) -> f32 {
        self.0
    }
}

impl TryFrom<f32> for Share {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        between(value, 0.0, 1.0).map(Self)
    }
}

pub(crate) fn between<N: PartialOrd + Display>(value: N, least: N, most: N) -> Result<N, String> {
    let is_within = least <= value && value <= most;
    if is_within { Ok(value) } else { Err(format!("{value} is not between {least} and {most}")) }
}

/// An inclusive range, written `(least, most)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "(T, T)", bound = "T: Deserialize<'de> + PartialOrd + Display")]
pub struct Span<T> {
    pub least: T,
    pub most: T,
}

impl<T: Copy> Span<T> {
    pub fn range(self) -> RangeInclusive<T> {
        self.least..=self.most
    }
}

impl<T: PartialOrd + Display> TryFrom<(T, T)> for Span<T> {
    type Error = String;

    fn try_from((least, most): (T, T)) -> Result<Self, String> {
        if least <= most {
            Ok(Self { least, most })
        } else {
            Err(format!("the range ({least}, {most}) runs backwards"))
        }
    }
}

/// An sRGB colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits =
            text.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|b| b.is_ascii_hexdigit()));
        let [_, red, green, blue] = digits
            .and_then(|hex| u32::from_str_radix(hex, 16).ok())
            .ok_or_else(|| format!("\"{text}\" is not a colour such as \"#7a9a4e\""))?
            .to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}
