//! How busy each route is, and the roads that improve for it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use burgage_atlas::{Atlas, Route, RouteId, RouteKind};
use burgage_grid::Tile;
use serde::{Deserialize, Serialize};

use crate::{
    Catalog, Chronicle, Clock, DAYS_PER_YEAR, Entry, Geography, Happening, clock::DAYS_PER_SEASON,
    words::number,
};

/// Loads carried over each route.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Traffic(Vec<Loads>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Loads {
    total: u32,
    /// In each of the last four seasons and this one, the latest first.
    seasons: [u32; 5],
}

impl Traffic {
    /// In the last year, and the season so far.
    pub fn recent(&self, route: RouteId) -> f32 {
        self.0.get(route.index()).map_or(0.0, |loads| loads.seasons.iter().map(|&count| count as f32).sum())
    }

    fn total(&self, route: RouteId) -> u32 {
        self.0.get(route.index()).map_or(0, |loads| loads.total)
    }

    pub(super) fn count(&mut self, route: RouteId) {
        if self.0.len() <= route.index() {
            self.0.resize(route.index() + 1, Loads::default());
        }
        let loads = &mut self.0[route.index()];
        loads.total = loads.total.saturating_add(1);
        loads.seasons[0] = loads.seasons[0].saturating_add(1);
    }
}

/// Roads are mended together, after the harvest, so that the map is redrawn once a year at most.
pub(crate) fn improve_roads(
    clock: Res<Clock>,
    catalog: Res<Catalog>,
    mut traffic: ResMut<Traffic>,
    mut geography: ResMut<Geography>,
    mut chronicle: ResMut<Chronicle>,
) {
    if clock.turn.is_multiple_of(DAYS_PER_SEASON) {
        for loads in &mut traffic.0 {
            loads.seasons.rotate_right(1);
            loads.seasons[0] = 0;
        }
    }
    if clock.turn % DAYS_PER_YEAR != 3 * DAYS_PER_SEASON {
        return;
    }
    let (road, highway) = catalog.0.economy.trade.road_loads;
    let mut improved = None;
    for (id, route) in (0..).map(RouteId).zip(&geography.atlas().routes) {
        let loads = traffic.total(id);
        let grade = u8::from(loads >= road) + u8::from(loads >= highway);
        if route.kind == RouteKind::Road && grade > route.grade {
            let atlas = improved.get_or_insert_with(|| Atlas::clone(geography.atlas()));
            Arc::make_mut(&mut atlas.routes[id.index()]).grade = grade;
            chronicle.record(announce(&atlas.routes[id.index()], loads, atlas, clock.turn));
        }
    }
    if let Some(atlas) = improved {
        geography.redraw(atlas, &catalog.0);
    }
}

fn announce(route: &Route, loads: u32, atlas: &Atlas, turn: u32) -> Entry {
    let (from, to) = (atlas.site(route.from), atlas.site(route.to));
    let (was, now) = if route.grade == 1 { ("track", "made into a road") } else { ("road", "paved") };
    let at =
        route.line.at(route.line.length() / 2.0).map_or(from.centre, |(point, _)| Tile::containing(point));
    let text = format!("The {was} from {} to {} is {now}.", from.name.text, to.name.text);
    let cause = format!("{} carts have come that way.", number(loads));
    Entry::new(turn, route.from, Happening::Road, at, text, cause)
        .counting(route.grade.into())
        .naming(&to.name.text)
}
