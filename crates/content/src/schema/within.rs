//! Whole numbers whose bounds are part of their type.

use std::ops::RangeInclusive;

use super::*;

/// A whole number that is refused, as it is parsed, outside `LEAST..=MOST`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "i32")]
pub struct Within<const LEAST: i32, const MOST: i32>(i32);

impl<const LEAST: i32, const MOST: i32> Within<LEAST, MOST> {
    pub fn get(self) -> i32 {
        self.0
    }
}

impl<const LEAST: i32, const MOST: i32> TryFrom<i32> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(value: i32) -> Result<Self, String> {
        between(value, LEAST, MOST).map(Self)
    }
}

impl<const LEAST: i32, const MOST: i32> fmt::Display for Within<LEAST, MOST> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const LEAST: i32, const MOST: i32> Span<Within<LEAST, MOST>> {
    pub fn numbers(self) -> RangeInclusive<i32> {
        self.least.0..=self.most.0
    }
}
