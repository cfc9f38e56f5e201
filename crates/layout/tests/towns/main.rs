//! Properties of towns, over many seeds, sites and ages.

mod builder;
mod compounds;
mod construction;
mod planning;
mod reference;
mod sites;
mod slope;
mod soundness;

use burgage_content::Content;
use burgage_layout::{Site, Town};

use crate::sites::SETTINGS;

/// So many sites of each setting, planned, each with a name for messages.
///
/// `BURGAGE_MORE_SITES=N` multiplies the number, for a longer search.
fn plans(content: &Content, each: usize) -> impl Iterator<Item = (String, Site, Town)> {
    let more =
        std::env::var("BURGAGE_MORE_SITES").map_or(1, |more| more.parse().expect("it is a whole number"));
    (0..each * more).flat_map(|number| SETTINGS.map(|setting| (setting, number))).map(|(setting, number)| {
        let site = sites::site(content, setting, number);
        let town = Town::plan(&site, content);
        (format!("{setting:?} {number}"), site, town)
    })
}
