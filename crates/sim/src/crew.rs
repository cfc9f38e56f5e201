//! Shares out among the cores the work that touches one city alone. The result is the same on any number.

use burgage_content::Content;
use rayon::prelude::*;

use crate::Ledger;

/// Fewer cities than this are done sooner than another thread could be woken.
const BATCH: usize = 48;
/// As [`BATCH`], for work as heavy as a steward's plan.
const HEAVY_BATCH: usize = 8;

/// Each batch keeps a ledger of its own. Ledgers hold integers, so the order of adding them up is no matter.
pub(crate) fn each_city<T: Send>(
    cities: impl IntoIterator<Item = T>,
    ledger: &mut Ledger,
    content: &Content,
    work: impl Fn(T, &mut Ledger) + Sync,
) {
    let cities: Vec<_> = cities.into_iter().collect();
    if cities.len() < 2 * BATCH {
        return cities.into_iter().for_each(|city| work(city, ledger));
    }
    let batches = cities.into_par_iter().with_min_len(BATCH).fold(
        || Ledger::new(content),
        |mut ledger, city| {
            work(city, &mut ledger);
            ledger
        },
    );
    batches.collect::<Vec<_>>().iter().for_each(|batch| ledger.add(batch));
}

/// What each city decides, if anything, in the order that they were given.
pub(crate) fn decide<T: Send, R: Send>(
    cities: impl IntoIterator<Item = T>,
    decide: impl Fn(T) -> Option<R> + Send + Sync,
) -> Vec<R> {
    cities
        .into_iter()
        .collect::<Vec<_>>()
        .into_par_iter()
        .with_min_len(HEAVY_BATCH)
        .filter_map(decide)
        .collect()
}
