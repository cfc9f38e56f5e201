//! Small pieces of English.

use std::fmt::Display;

use burgage_grid::Seed;

/// "12,400".
pub(crate) fn number(value: impl Into<u64>) -> String {
    let digits = value.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "12,000" for 12,400.
pub(crate) fn round_number(value: u64) -> String {
    let unit = 10u64.pow(value.max(10).ilog10() - 1);
    number(value / unit * unit)
}

/// "14" or "0.3", as the size deserves.
pub(crate) fn rate(value: f32) -> String {
    match value {
        0.005..0.095 => format!("{value:.2}"),
        0.095..9.95 => format!("{value:.1}"),
        _ => number(value.round() as u64),
    }
}

pub(crate) fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// "a third of the people".
pub(crate) fn share_of_people(share: f32) -> &'static str {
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

/// "a mill", "an inn" or "3 bakeries".
pub(crate) fn counted(count: u32, name: &str) -> String {
    match (count, name.to_lowercase()) {
        (1, name) if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {name}"),
        (1, name) => format!("a {name}"),
        (_, name) => format!("{count} {}", plural(&name)),
    }
}

pub(crate) fn plural(name: &str) -> String {
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if name.ends_with('s') => name.to_owned(),
        _ => format!("{name}s"),
    }
}

/// "a, b and c".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// One of several ways to say a thing.
pub(crate) fn one_of<T, const N: usize>(ways: [T; N], seed: Seed) -> T {
    ways.into_iter().nth(seed.below(N)).expect("there is a way to say it")
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        let things = [(1, "Inn"), (1, "Mill"), (3, "Bakery"), (2, "Quay"), (2, "Saltworks")];
        assert_eq!(
            listed(things.map(|(count, name)| counted(count, name))),
            "an inn, a mill, 3 bakeries, 2 quays and 2 saltworks"
        );
        assert_eq!([number(999u32), number(1_234_567u32), rate(0.26)], ["999", "1,234,567", "0.3"]);
    }
}
