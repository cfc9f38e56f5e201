//! Shares among the cores the work that touches one city alone. The result is the same on any number of them.

use rayon::prelude::*;

use crate::{ledger::Ledger, prelude::*};

/// Fewer cities than this are done sooner than another thread could be woken.
const BATCH: usize = 48;
/// As [`BATCH`], for work as heavy as a steward's plan.
const HEAVY_BATCH: usize = 2;

/// Runs a whole turn on a thread of the pool, from which sharing work out costs far less than from outside it.
pub(crate) fn on_the_pool(cities: usize, turn: impl FnOnce() + Send) {
    if cities < 2 * BATCH { turn() } else { rayon::scope(|_| turn()) }
}

/// Gives each city's result, in the order that they were given.
///
/// Each batch keeps a ledger of its own. Ledgers hold integers, so their sum does not depend on the batches.
pub(crate) fn each_city<T: Send, R: Send>(
    cities: impl IntoIterator<Item = T>,
    ledger: &mut Ledger,
    content: &Content,
    work: impl Fn(T, &mut Ledger) -> R + Sync,
) -> Vec<R> {
    let cities: Vec<_> = cities.into_iter().collect();
    if cities.len() < 2 * BATCH {
        return cities.into_iter().map(|city| work(city, ledger)).collect();
    }
    let size = cities.len().div_ceil(rayon::current_num_threads()).max(BATCH);
    let run = |batch: Vec<T>| {
        let mut ledger = Ledger::new(content);
        (batch.into_iter().map(|city| work(city, &mut ledger)).collect::<Vec<_>>(), ledger)
    };
    let batches: Vec<_> = cities.into_par_iter().chunks(size).map(run).collect();
    batches.iter().for_each(|(_, batch)| ledger.add(batch));
    batches.into_iter().flat_map(|(results, _)| results).collect()
}

/// What each city decides, if anything, in the order that they were given.
pub(crate) fn decide<T: Send, R: Send>(
    cities: impl IntoIterator<Item = T>,
    decide: impl Fn(T) -> Option<R> + Send + Sync,
) -> Vec<R> {
    let cities: Vec<_> = cities.into_iter().collect();
    if rayon::current_thread_index().is_none() {
        return cities.into_iter().filter_map(decide).collect();
    }
    cities.into_par_iter().with_min_len(HEAVY_BATCH).filter_map(decide).collect()
}
