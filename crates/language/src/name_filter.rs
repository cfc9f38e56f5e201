//! Rejects names that are hard to read or rude.

use std::{sync::Once, thread};

use burgage_content::schema::{LanguageRules, is_vowel};
use rustrict::{Censor, Type};

const MOST_CONSONANTS_TOGETHER: usize = 3;
const MOST_VOWELS_TOGETHER: usize = 2;
const MOST_ACCENTS: usize = 2;

/// Whether a name has no long cluster, stutter or excess of accents.
pub(crate) fn is_graceful(text: &str) -> bool {
    let letters: Vec<char> = plain(text).chars().collect();
    let is_plain_vowel = |letter: &char| *letter != 'y' && is_vowel(*letter);
    let is_consonant = |letter: &char| !is_vowel(*letter);
    let is_overused = |letter: &char| letters.iter().filter(|other| *other == letter).count() > 2;
    !letters.windows(MOST_CONSONANTS_TOGETHER + 1).any(|run| run.iter().all(is_consonant))
        && !letters.windows(MOST_VOWELS_TOGETHER + 1).any(|run| run.iter().all(is_plain_vowel))
        && !letters.windows(3).any(|run| run[0] == run[1] && run[1] == run[2])
        && !letters.windows(4).any(|run| run[..2] == run[2..])
        && !letters.windows(2).any(|run| matches!(run, ['y', 'y' | 'i'] | ['i' | 'h', 'h'] | ['w', 'u']))
        && !letters.iter().any(|letter| is_consonant(letter) && is_overused(letter))
        && text.chars().filter(|letter| !letter.is_ascii()).count() <= MOST_ACCENTS
}

/// Reads the text both as written and run together without accents, so a join hides nothing.
/// The filter also reads some capitals as other letters.
pub(crate) fn is_rude(text: &str, rules: &LanguageRules) -> bool {
    let joined = plain(text);
    let letters = |word: &str| word.bytes().fold(0_u64, |letters, byte| letters | 1 << (byte % 64));
    let present = letters(&joined);
    // The short list goes first because it costs far less than the filter.
    rules.unwanted.get().iter().any(|word| letters(word) & !present == 0 && joined.contains(word.as_str()))
        || trips_filter(&joined, text)
}

/// The filter builds its tables on first use. This starts that on another thread, ahead of the first name.
pub fn prepare_name_filter() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| _ = thread::spawn(|| trips_filter("a", "A")));
}

fn trips_filter(joined: &str, written: &str) -> bool {
    let (mut censor, rude) =
        (Censor::from_str(joined), Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL | Type::MEAN);
    censor.analyze().is(rude) || {
        censor.reset(written.chars());
        censor.analyze().is(rude)
    }
}

/// Lower-case letters only, without their accents.
pub(crate) fn plain(text: &str) -> String {
    let unaccented = |letter| match letter {
        'à'..='å' | 'ā' => 'a',
        'è'..='ë' | 'ē' => 'e',
        'ì'..='ï' | 'ī' => 'i',
        'ò'..='ö' | 'ø' | 'ō' => 'o',
        'ù'..='ü' | 'ū' => 'u',
        'ç' | 'č' => 'c',
        'ş' | 'š' => 's',
        'ž' => 'z',
        other => other,
    };
    text.chars()
        .filter(|letter| letter.is_alphabetic())
        .flat_map(char::to_lowercase)
        .map(unaccented)
        .collect()
}

#[cfg(test)]
mod tests {
    use burgage_content::Content;

    use super::*;

    #[test]
    fn neither_a_join_nor_an_accent_hides_a_rude_word() {
        let rules = &Content::built_in().language;
        for text in ["Kash Itel", "Mor-Onda", "Bölturdä", "Fārtan", "Bit Chara"] {
            assert!(is_rude(text, rules), "{text}");
        }
        assert!(!is_rude("Velmora", rules));
    }
}
