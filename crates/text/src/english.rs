//! Articles, plurals, lists and capitals.

use std::fmt::Display;

/// "a mill", "an inn" or "3 bakeries".
pub fn counted(count: u32, name: &str) -> String {
    let name = name.to_lowercase();
    if count == 1 { with_article(&name) } else { format!("{count} {}", plural(&name)) }
}

pub fn plural(name: &str) -> String {
    match name.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if name == "person" => "people".to_owned(),
        _ if name.ends_with("sh") || name.ends_with("ch") => format!("{name}es"),
        _ if name.ends_with('s') => name.to_owned(),
        _ => format!("{name}s"),
    }
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "Crow Field".
pub fn titled(text: &str) -> String {
    text.split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
}

/// "bricks" and "clothes" are, but not "glass".
pub fn is_plural(noun: &str) -> bool {
    noun.ends_with('s') && !noun.ends_with("ss")
}

pub fn with_article(noun: &str) -> String {
    let is_vowel_first = noun.to_lowercase().starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {noun}", if is_vowel_first { "an" } else { "a" })
}

/// Gives each sentence its capital, and closes the gaps that empty alternatives leave.
pub fn tidied(text: &str) -> String {
    let mut is_opening = true;
    let words = text.split_whitespace().map(|word| {
        let letter = word.find(char::is_alphanumeric).filter(|_| is_opening);
        is_opening = word.ends_with(['.', '!', '?']);
        letter.map_or_else(|| word.to_owned(), |at| word[..at].to_owned() + &capitalised(&word[at..]))
    });
    words.collect::<Vec<_>>().join(" ")
}

/// "1 city" or "3 cities".
pub fn tally(count: usize, noun: &str) -> String {
    format!("{count} {}", if count == 1 { noun.to_owned() } else { plural(noun) })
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
    }

    #[test]
    fn every_sentence_gets_a_capital() {
        assert_eq!(
            tidied("salt is dear!  the mill? “an inn”, yes."),
            "Salt is dear! The mill? “An inn”, yes."
        );
    }
}
