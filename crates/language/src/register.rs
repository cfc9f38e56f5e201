//! The names that a world has given out, so that no two are the same and few are easily confused.

use burgage_content::Content;
use burgage_grid::Seed;
use foldhash::HashSet;

use crate::{Language, Name, Named, name_filter::plain};

/// Names that begin with this many of the same letters look alike.
const OPENING: usize = 4;
/// After this many names are refused as lookalikes, a lookalike is accepted.
const PATIENCE: usize = 10;

/// Its sets are never iterated, so hash order does not matter.
#[derive(Debug, Default)]
pub struct Register {
    taken: HashSet<String>,
    looks: HashSet<u64>,
}

impl Register {
    /// As [`Language::name`], but returns a name that is not in the register, and adds it.
    pub fn coin(
        &mut self,
        language: &Language,
        content: &Content,
        what: Named,
        facts: &[&str],
        seed: Seed,
    ) -> Name {
        let mut lookalikes = 0;
        let name = language.name_unless(content, what, facts, seed, |text| {
            let is_alike = lookalikes < PATIENCE && looks(text).any(|look| self.looks.contains(&look));
            lookalikes += usize::from(is_alike);
            is_alike || self.taken.contains(text)
        });
        self.enter(&name.text);
        name
    }

    pub(crate) fn has(&self, text: &str) -> bool {
        self.taken.contains(text)
    }

    /// Keeps others from a name, but not from its lookalikes. Says whether it was free.
    pub(crate) fn reserve(&mut self, text: &str) -> bool {
        self.taken.insert(text.to_owned())
    }

    pub fn enter(&mut self, text: &str) {
        self.taken.insert(text.to_owned());
        self.looks.extend(looks(text));
    }
}

impl<'a> FromIterator<&'a Name> for Register {
    fn from_iter<I: IntoIterator<Item = &'a Name>>(names: I) -> Self {
        let mut register = Self::default();
        names.into_iter().for_each(|name| register.enter(&name.text));
        register
    }
}

/// Digests that two names share if they start alike or differ by one letter.
fn looks(text: &str) -> impl Iterator<Item = u64> + use<> {
    let letters: Vec<char> = plain(text).chars().collect();
    let add = |digest: Seed, &letter: &char| digest.with(letter.into());
    let opening = letters.iter().take(OPENING).chain(&['-']).fold(Seed::default(), add);
    let without = move |gap| {
        let kept = letters.iter().enumerate().filter(|&(place, _)| place != gap);
        kept.map(|(_, letter)| letter).fold(Seed::default(), add)
    };
    (0..=text.chars().count()).map(without).chain([opening]).map(Seed::bits)
}
