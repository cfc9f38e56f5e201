//! The share code: a seed and all its settings as one word that survives being pasted.
//!
//! After `BG2-` comes Crockford's base 32, which ignores case and forgives O for 0 and I or L for 1.
//! It spells ten 16-bit numbers, two texts that each follow their length, and a CRC-32 of all that.
//! `BG1-`, from the first release, has only the first five numbers.
//! The lengths tell where the code ends, so words after it do no harm.

use crate::{SettingsError, Warfare, WorldSettings};

const MARK: &str = "BG";
/// Text with fewer digits after the prefix, such as `bg1-town`, is a seed rather than a truncated code.
const FEWEST_DIGITS: usize = 10;
const DIGITS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("that is not a share code: one begins with {MARK}2-")]
    NotACode,
    #[error("the share code is from a newer version of the game")]
    Newer,
    #[error("the share code is cut short or mistyped: copy all of it again")]
    CutShort,
    #[error("the share code has a mistake in it: copy it again")]
    Mistyped,
    #[error("the share code cannot be used: {0}")]
    Settings(#[from] SettingsError),
}

impl WorldSettings {
    /// What to tell somebody whose code gave settings that are [dated](Self::is_dated).
    pub const DATED_CODE: &str = "That share code is from an earlier release. Its settings are kept, but they now make another world: only a save keeps the old one.";

    pub fn code(&self) -> String {
        let pair = |number: usize| u16::try_from(number).unwrap_or(u16::MAX).to_le_bytes();
        let warmth = self.warmth.abs_diff(*Self::WARMTH.start());
        let numbers = [
            self.width,
            self.height,
            self.cities,
            self.sea_percent,
            self.history_years,
            self.wars as u32,
            warmth,
            self.rain,
            self.mountains,
            self.peoples.unwrap_or(0),
        ];
        let mut bytes: Vec<u8> = numbers.into_iter().flat_map(|number| pair(number as usize)).collect();
        for text in [self.world_type.as_str(), self.seed.trim()] {
            bytes.extend(pair(text.len()));
            bytes.extend(text.bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        // A spare byte fills out the last digit.
        let digits = regroup(bytes.into_iter().chain([0]), 8, 5);
        let digits = digits.into_iter().map(|digit| char::from(DIGITS[usize::from(digit)]));
        format!("{MARK}2-{}", digits.collect::<String>())
    }

    /// Finds a code in pasted text, whatever its case, line breaks, quotes or surrounding words.
    pub fn from_code(pasted: &str) -> Result<Self, CodeError> {
        let text: String =
            pasted.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect();
        let attempts = text.match_indices(MARK).map(|(start, _)| read(&text[start + MARK.len()..]));
        // The prefix may occur more than once, so any success wins, and then the first real failure.
        let rank = |attempt: &Result<_, _>| (attempt.is_err(), *attempt == Err(CodeError::NotACode));
        attempts.min_by_key(rank).unwrap_or(Err(CodeError::NotACode))
    }

    /// Parses a seed that looks like a share code, valid or not. `None` for any other seed.
    pub fn from_code_as_seed(seed: &str) -> Option<Result<Self, CodeError>> {
        let is_like_a_code = |word: &str| match word.to_ascii_uppercase().split_once('-') {
            Some((start, digits)) => {
                start.trim_end_matches(|letter: char| letter.is_ascii_digit()).ends_with(MARK)
                    && digits.len() >= FEWEST_DIGITS
                    && digits.contains(|letter: char| letter.is_ascii_digit())
            }
            None => false,
        };
        let read = Self::from_code(seed);
        let is_code = match &read {
            Ok(_) | Err(CodeError::Settings(_)) => true,
            Err(CodeError::NotACode) => false,
            Err(_) => seed.split_whitespace().any(is_like_a_code),
        };
        is_code.then_some(read)
    }
}

/// Parses what follows the prefix.
fn read(text: &str) -> Result<WorldSettings, CodeError> {
    let mut digits = text.bytes().map_while(digit_value);
    let is_dated = match digits.next() {
        Some(version @ 1..=2) => version == 1,
        Some(3..=9) => return Err(CodeError::Newer),
        _ => return Err(CodeError::NotACode),
    };
    let bytes = regroup(digits, 5, 8);
    let mut rest = Reader(&bytes);
    let mut settings = WorldSettings {
        width: rest.number()?,
        height: rest.number()?,
        cities: rest.number()?,
        sea_percent: rest.number()?,
        history_years: rest.number()?,
        is_dated,
        ..WorldSettings::new("")
    };
    if !is_dated {
        settings.wars = *Warfare::ALL.get(rest.number()? as usize).ok_or(CodeError::Mistyped)?;
        settings.warmth = rest.number()? as i32 + WorldSettings::WARMTH.start();
        (settings.rain, settings.mountains) = (rest.number()?, rest.number()?);
        settings.peoples = Some(rest.number()?).filter(|&count| count > 0);
    }
    (settings.world_type, settings.seed) = (rest.text()?, rest.text()?);
    let checksum = crc32fast::hash(&bytes[..bytes.len() - rest.0.len()]);
    if rest.take(4)? != checksum.to_le_bytes() {
        return Err(CodeError::Mistyped);
    }
    settings.check_limits()?;
    Ok(settings)
}

fn digit_value(letter: u8) -> Option<u8> {
    let letter = match letter {
        b'O' => b'0',
        b'I' | b'L' => b'1',
        b'U' => b'V',
        other => other,
    };
    DIGITS.iter().position(|&digit| digit == letter).map(|value| value as u8)
}

/// Cuts a stream of `from`-bit values into `to`-bit values, and drops the bits left over.
fn regroup(values: impl Iterator<Item = u8>, from: u32, to: u32) -> Vec<u8> {
    let (mut groups, mut pending, mut bits) = (Vec::new(), 0u32, 0);
    for value in values {
        (pending, bits) = (pending << from | u32::from(value), bits + from);
        while bits >= to {
            bits -= to;
            groups.push((pending >> bits) as u8);
            pending &= (1 << bits) - 1;
        }
    }
    groups
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], CodeError> {
        self.0.split_off(..count).ok_or(CodeError::CutShort)
    }

    fn number(&mut self) -> Result<u32, CodeError> {
        self.take(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]).into())
    }

    fn text(&mut self) -> Result<String, CodeError> {
        let length = self.number()? as usize;
        String::from_utf8(self.take(length)?.to_vec()).map_err(|_| CodeError::Mistyped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unusual() -> WorldSettings {
        WorldSettings {
            width: 2048,
            height: 33,
            cities: 2000,
            warmth: -7,
            rain: 30,
            peoples: Some(9),
            ..WorldSettings::new("Ærø 🏰 \"x\"")
        }
    }

    #[test]
    fn a_code_holds_every_setting_and_any_seed() {
        for length in (0..12).chain([200]) {
            for (letter, wars) in ["a", "🏰"].into_iter().cycle().zip(Warfare::ALL) {
                let settings = WorldSettings { seed: letter.repeat(length), wars, ..unusual() };
                assert_eq!(WorldSettings::from_code(&settings.code()), Ok(settings));
            }
        }
    }

    #[test]
    fn a_code_survives_the_ways_that_people_paste_it() {
        let code = unusual().code();
        let (head, tail) = code.split_at(30);
        let pastes = [
            format!("  {code}\r\n"),
            format!("\u{feff}“{code}”."),
            format!("{head}\n> {tail}"),
            format!("burgage --code `{code}` --watch"),
            format!("my subgroup's BG2 world: {code} have fun"),
            code.to_lowercase(),
            code.replace('0', "O").replace('1', "l").replace('-', "–"),
        ];
        for paste in pastes {
            assert_eq!(WorldSettings::from_code(&paste), Ok(unusual()), "{paste}");
        }
    }

    #[test]
    fn a_damaged_code_never_gives_another_world() {
        let code = unusual().code();
        for place in 0..code.len() {
            let wrong = if &code[place..=place] == "7" { "8" } else { "7" };
            let (head, tail) = (&code[..place], &code[place + 1..]);
            for damaged in [head.to_owned(), format!("{head}{tail}"), format!("{head}{wrong}{tail}")] {
                assert!(WorldSettings::from_code(&damaged).ok().is_none_or(|read| read == unusual()));
            }
        }
    }

    #[test]
    fn a_code_given_as_a_seed_is_told_from_seeds_that_only_begin_like_one() {
        let code = unusual().code();
        assert_eq!(WorldSettings::from_code_as_seed(&format!("try {code}")), Some(Ok(unusual())));
        assert_eq!(WorldSettings::from_code_as_seed(&code[..30]), Some(Err(CodeError::CutShort)));
        for seed in ["oak", "bg1", "BG1-town", "bg2-shadowsofthewest", "club gig 1", "20261231-1200000"] {
            assert_eq!(WorldSettings::from_code_as_seed(seed), None, "{seed}");
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let code = unusual().code();
        assert_eq!(WorldSettings::from_code("old oak"), Err(CodeError::NotACode));
        assert_eq!(WorldSettings::from_code(&code[..40]), Err(CodeError::CutShort));
        assert_eq!(WorldSettings::from_code(&code.replacen("BG2", "BG3", 1)), Err(CodeError::Newer));
        assert_eq!(WorldSettings::from_code(&code.replacen("-0", "-7", 1)), Err(CodeError::Mistyped));
        let tiny = WorldSettings { width: 3, ..unusual() };
        assert!(matches!(WorldSettings::from_code(&tiny.code()), Err(CodeError::Settings(_))));
    }
}
