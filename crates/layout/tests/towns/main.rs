//! Properties of towns, over many seeds, sites and ages.

mod builder;
mod sites;
mod soundness;

use burgage_content::Content;
use burgage_layout::{Site, Town};

use crate::sites::SETTINGS;

/// So many sites of each setting, planned, each with a name for messages.
fn plans(content: &Content, each: usize) -> impl Iterator<Item = (String, Site, Town)> {
    (0..each).flat_map(|number| SETTINGS.map(|setting| (setting, number))).map(|(setting, number)| {
        let site = sites::site(content, setting, number);
        let town = Town::plan(&site, content);
        (format!("{setting:?} {number}"), site, town)
    })
}
