//! Names and numbers as people type them.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

/// What may stand between the thousands. A full stop may not, as half the world reads 3.600 as a fraction.
const SEPARATORS: [char; 8] = [',', '_', ' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

/// The text without spaces round it, and with one spelling for each accented letter, whatever keyboard made it.
pub fn tidied(text: &str) -> String {
    text.trim().nfc().collect()
}

/// The text in lower case and without accents, for matching it against what is typed.
pub fn folded(text: &str) -> String {
    deunicode::deunicode(&tidied(text)).to_lowercase()
}

/// A whole number, such as `3600` or `3,600`.
pub fn whole_number<N: FromStr>(text: &str) -> Option<N> {
    let groups: Vec<_> = text.trim().split(SEPARATORS).collect();
    let leading = groups[0].trim_start_matches(['-', '+']).len();
    let is_in_thousands = (1..=3).contains(&leading) && groups[1..].iter().all(|group| group.len() == 3);
    (groups.len() == 1 || is_in_thousands).then(|| groups.concat().parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_may_be_set_apart_but_a_fraction_is_no_whole_number() {
        for text in ["3600", " 3,600 ", "3 600", "3\u{202f}600", "3'600", "3_600", "+3,600"] {
            assert_eq!(whole_number(text), Some(3600), "{text}");
        }
        assert_eq!(whole_number("-1,000,000"), Some(-1_000_000));
        for text in ["3.600", "3,6", "36,00", "3600,000", ",600", "3,", "", "many"] {
            assert_eq!(whole_number::<i32>(text), None, "{text}");
        }
    }

    #[test]
    fn accents_have_one_spelling_and_can_be_left_off() {
        assert_eq!(tidied(" cafe\u{301} "), "café");
        assert_eq!(["Ørsåk", "O\u{308}rsak ", "ORSAK"].map(folded), ["orsak"; 3]);
    }
}
