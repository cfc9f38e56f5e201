//! Splits words into runs of consonants and vowels.

use burgage_content::schema::is_vowel;

pub(crate) fn runs(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let vowels = is_vowel(word.chars().next()?);
        let (run, rest) = word.split_at(word.find(|sound| is_vowel(sound) != vowels).unwrap_or(word.len()));
        word = rest;
        Some(run)
    })
}

pub(crate) fn syllables(word: &str) -> usize {
    runs(word).filter(|run| run.starts_with(is_vowel)).count()
}

/// The word up to its last vowel, and the consonants after that.
pub(crate) fn split_coda(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(|sound| !is_vowel(sound)).len())
}

pub(crate) fn onset(word: &str) -> &str {
    &word[..word.find(is_vowel).unwrap_or(word.len())]
}

/// The only sound of a run, if it has just one.
pub(crate) fn lone(run: &str) -> Option<char> {
    run.parse().ok()
}
