//! Properties of towns, over many seeds, sites and ages.

mod builder;
mod compounds;
mod construction;
mod planning;
mod reference;
mod sites;
mod slope;
mod soundness;

use burgage_content::{Content, schema::Zone};
use burgage_grid::{Area, Coord, Grid, Tile, flood};
use burgage_layout::{Part, Site, SiteTile, Town, Use};

use crate::{
    builder::grow,
    sites::{SETTINGS, Setting, site},
    soundness::Survey,
};

/// So many sites of each setting, planned, each with a name for messages.
///
/// `BURGAGE_MORE_SITES=N` multiplies the number, for a longer search.
fn plans(content: &Content, each: usize) -> impl Iterator<Item = (String, Site, Town)> {
    let more =
        std::env::var("BURGAGE_MORE_SITES").map_or(1, |more| more.parse().expect("it is a whole number"));
    (0..each * more).flat_map(|number| SETTINGS.map(|setting| (setting, number))).map(|(setting, number)| {
        let site = site(content, setting, number);
        let town = Town::plan(&site, content);
        (format!("{setting:?} {number}"), site, town)
    })
}

/// The town of one site, grown for so many turns.
fn grown(content: &Content, setting: Setting, number: usize, turns: u32) -> Town {
    let mut town = Town::plan(&site(content, setting, number), content);
    grow(&mut town, content, 0..turns);
    town
}
