//! Numbers and shares as people say them.

use crate::{
    english::plural,
    numbers::{number, round_number},
};

const SMALL_NUMBERS: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen \
                             fourteen fifteen sixteen seventeen eighteen nineteen twenty";

pub fn spelt(count: u32) -> String {
    SMALL_NUMBERS.split(' ').nth(count as usize).map_or_else(|| number(count), str::to_owned)
}

/// "one day", "three days".
pub fn so_many(count: u32, noun: &str) -> String {
    format!("{} {}", spelt(count), if count == 1 { noun.to_owned() } else { plural(noun) })
}

pub fn coin(sum: u64) -> String {
    format!("{} coin", number(sum))
}

/// To two figures, as gossip has it.
pub fn rough_coin(sum: u64) -> String {
    format!("{} coin", round_number(sum))
}

pub fn in_the_hundred(percent: u32) -> String {
    format!("{} in the hundred", spelt(percent))
}

/// The nearest common fraction.
pub fn fraction(share: f32) -> &'static str {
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

/// "a third of the people".
pub fn share_of_people(share: f32) -> &'static str {
    match share {
        ..0.075 => "a few of the people",
        ..0.15 => "a tenth of the people",
        ..0.225 => "a fifth of the people",
        ..0.29 => "a quarter of the people",
        ..0.42 => "a third of the people",
        ..0.6 => "half of the people",
        ..0.95 => "most of the people",
        _ => "the people",
    }
}
