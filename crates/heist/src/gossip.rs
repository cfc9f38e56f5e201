//! What this layer gives townsfolk to talk about.

mod crimes;
mod prizes;

use burgage_folk::FactSources;

pub(crate) fn add_fact_sources(sources: &mut FactSources) {
    sources.0.push(crimes::facts);
    sources.0.push(prizes::facts);
}
