//! Any number of new names, no two alike, at a cost that does not grow with their number.

use std::collections::VecDeque;

use burgage_content::Content;
use burgage_grid::Seed;
use rayon::prelude::*;

use crate::{
    Language, Name, Named, Register,
    naming::{ATTEMPTS, ATTEMPTS_WITH_WORDS, is_fit, likely_facts},
};

/// So many names are coined one by one, and kept from looking alike. Among more, that cannot be avoided.
const CAREFUL: usize = 1000;
/// The rest are drafted in batches: so many sets of facts, and so many drafts from each.
const BATCH: (u64, usize) = (8, 64);
/// A batch with fewer usable drafts than one in this many shows that names of that sort are running out.
const POOR_YIELD: usize = 2;

/// The names of one language that are ready to hand out.
#[derive(Default)]
struct Stock {
    names: VecDeque<Name>,
    /// Drafts are made as at this attempt of a single name.
    attempt: usize,
}

/// Endless, from each language in turn.
pub fn fresh_names<'a>(
    languages: Vec<&'a Language>,
    content: &'a Content,
    what: Named,
    seed: Seed,
) -> impl Iterator<Item = Name> {
    let (mut register, mut stocks) =
        (Register::default(), Vec::from_iter(languages.iter().map(|_| Stock::default())));
    (0..).map_while(move |number: usize| {
        let (place, seed) = (number.checked_rem(languages.len())?, seed.with(number as u64));
        let (language, stock) = (languages[place], &mut stocks[place]);
        if number >= CAREFUL && stock.names.is_empty() {
            stock.refill(language, &mut register, content, what, seed.branch("batch"));
        }
        let coin = || register.coin(language, content, what, &likely_facts(content, what, seed), seed);
        Some(stock.names.pop_front().unwrap_or_else(coin))
    })
}

impl Stock {
    fn refill(
        &mut self,
        language: &Language,
        register: &mut Register,
        content: &Content,
        what: Named,
        seed: Seed,
    ) {
        let drafts = |set| {
            let seed = seed.with(set);
            let (vocabulary, stream) =
                (language.vocabulary(content, what, &likely_facts(content, what, seed)), &mut seed.stream());
            let drafts =
                (0..BATCH.1).filter_map(|_| language.draft(&vocabulary, self.attempt, content, stream));
            drafts.filter(|name| !register.has(&name.text) && is_fit(name, content)).collect::<Vec<_>>()
        };
        let drafts: Vec<_> = (0..BATCH.0).into_par_iter().flat_map_iter(drafts).collect();
        self.names.extend(drafts.into_iter().filter(|name| register.reserve(&name.text)));
        if self.names.len() * POOR_YIELD < BATCH.0 as usize * BATCH.1 {
            self.attempt = (self.attempt + ATTEMPTS_WITH_WORDS).min(ATTEMPTS);
        }
    }
}
