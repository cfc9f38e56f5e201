//! Roads and sea lanes that are laid during the game, between towns that already stand.

use burgage_atlas::Route;

use crate::{
    prelude::*,
    stages::{
        routes::{Lanes, Roads},
        survey::Survey,
    },
};

/// How many cells a route may stray beyond the rectangle between its ends.
const LEEWAY: i32 = 12;

pub fn new_road(atlas: &Atlas, content: &Content, from: CityId, to: CityId) -> Option<Route> {
    let (start, end) = (atlas.site(from), atlas.site(to));
    if start.landmass != end.landmass {
        return None;
    }
    let survey = survey_between(atlas, start, end);
    let mut roads = Roads::among_towns(atlas, content, &survey);
    roads.go_direct();
    roads.best_way(start.cell, end.cell).map(|cells| roads.lay(from, to, cells))
}

pub fn new_sea_lane(atlas: &Atlas, from: CityId, to: CityId) -> Option<Route> {
    let survey = survey_between(atlas, atlas.site(from), atlas.site(to));
    Lanes::new(atlas, &survey, [from, to].into_iter()).shortest()
}

fn survey_between(atlas: &Atlas, from: &CitySite, to: &CitySite) -> Survey {
    Survey::of(atlas, Area::spanning(from.cell, to.cell).grown(LEEWAY).intersection(atlas.cells()))
}
