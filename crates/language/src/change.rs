//! Regular sound changes, which turn one language into its daughters.

use burgage_content::schema::{SoundChange, WordPart};

use crate::sounds::{lone, runs};

/// Only a sound that stands alone changes, so no change can make a cluster that is hard to say.
pub(crate) fn apply(change: SoundChange, word: &str) -> String {
    if !word.contains(change.from) {
        return word.to_owned();
    }
    let mut changed = String::with_capacity(word.len());
    for (run, is_changed) in marked_runs(change, word) {
        if is_changed { changed.push(change.to) } else { changed.push_str(run) }
    }
    changed
}

pub(crate) fn touches(change: SoundChange, word: &str) -> bool {
    word.contains(change.from) && marked_runs(change, word).any(|(_, is_changed)| is_changed)
}

fn marked_runs(change: SoundChange, word: &str) -> impl Iterator<Item = (&str, bool)> {
    let mut passed = 0;
    runs(word).map(move |run| {
        let is_first = passed == 0;
        passed += run.len();
        let is_last = passed == word.len();
        let is_in_place = match change.at {
            WordPart::Anywhere => true,
            WordPart::Start => is_first,
            WordPart::Middle => !is_first && !is_last,
            WordPart::End => is_last,
        };
        (run, is_in_place && lone(run) == Some(change.from))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_keeps_to_its_place_and_spares_clusters() {
        let voiced = |at| apply(SoundChange { from: 't', to: 'd', at }, "tatastrat");
        assert_eq!(voiced(WordPart::Anywhere), "dadastrad");
        assert_eq!(voiced(WordPart::Start), "datastrat");
        assert_eq!(voiced(WordPart::Middle), "tadastrat");
        assert_eq!(voiced(WordPart::End), "tatastrad");
    }
}
