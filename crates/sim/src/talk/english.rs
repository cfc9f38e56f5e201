//! Numbers, dates and shares as people say them.

use crate::{
    DAYS_PER_YEAR, Date,
    words::{number, plural, round_number},
};

const SMALL_NUMBERS: [&str; 21] = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

pub(super) fn spelt(count: u32) -> String {
    SMALL_NUMBERS.get(count as usize).map_or_else(|| number(count), |&word| word.to_owned())
}

/// "one day", "three days".
pub(super) fn so_many(count: u32, noun: &str) -> String {
    format!("{} {}", spelt(count), if count == 1 { noun.to_owned() } else { plural(noun) })
}

pub(super) fn coin(sum: u64) -> String {
    format!("{} coin", number(sum))
}

/// To two figures, as gossip has it.
pub(super) fn rough_coin(sum: u64) -> String {
    format!("{} coin", round_number(sum))
}

pub(super) fn in_the_hundred(percent: u32) -> String {
    format!("{} in the hundred", spelt(percent))
}

/// The nearest common fraction.
pub(super) fn fraction(share: f32) -> &'static str {
    match share {
        ..0.15 => "a tenth",
        ..0.225 => "a fifth",
        ..0.29 => "a quarter",
        ..0.37 => "a third",
        ..0.45 => "two fifths",
        ..0.58 => "half",
        ..0.71 => "two thirds",
        ..0.83 => "three quarters",
        _ => "nine tenths",
    }
}

pub(super) fn ago(then: u32, now: u32) -> String {
    let (days, years) = (now.saturating_sub(then), Date(now).year().saturating_sub(Date(then).year()));
    match days {
        0 => "today".to_owned(),
        1 => "yesterday".to_owned(),
        2..14 => format!("{} ago", so_many(days, "day")),
        14..90 => format!("{} ago", so_many(days / 7, "week")),
        _ if years == 0 => format!("in the {}", season(then)),
        _ if years == 1 => "last year".to_owned(),
        _ => format!("{} ago", so_many((days / DAYS_PER_YEAR).max(2), "year")),
    }
}

pub(super) fn hence(days: u32) -> String {
    if days <= 1 { "tomorrow".to_owned() } else { format!("in {}", so_many(days, "day")) }
}

pub(super) fn season(turn: u32) -> &'static str {
    ["spring", "summer", "autumn", "winter"][Date(turn).season() as usize]
}

/// "bricks" and "clothes" are, but not "glass".
pub(super) fn is_plural(noun: &str) -> bool {
    noun.ends_with('s') && !noun.ends_with("ss")
}

pub(super) fn with_article(noun: &str) -> String {
    let is_vowel_first = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {noun}", if is_vowel_first { "an" } else { "a" })
}

/// Gives each sentence its capital, and closes the gaps that empty alternatives leave.
pub(super) fn tidied(text: &str) -> String {
    let mut is_opening = true;
    let words = text.split_whitespace().map(|word| {
        let letter = word.find(char::is_alphanumeric).filter(|_| is_opening);
        is_opening = word.ends_with(['.', '!', '?']);
        letter.map_or_else(
            || word.to_owned(),
            |at| word[..at].to_owned() + &crate::words::capitalised(&word[at..]),
        )
    });
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_said_from_where_the_speaker_stands() {
        let now = 5 * DAYS_PER_YEAR + 200;
        let said = [0, 1, 9, 30, 150, 300, 800].map(|days| ago(now - days, now));
        let right = [
            "today",
            "yesterday",
            "nine days ago",
            "four weeks ago",
            "in the spring",
            "last year",
            "two years ago",
        ];
        assert_eq!(said, right);
    }

    #[test]
    fn every_sentence_gets_a_capital() {
        assert_eq!(
            tidied("salt is dear!  the mill? “an inn”, yes."),
            "Salt is dear! The mill? “An inn”, yes."
        );
    }
}
