//! How busy each route is, and the roads that improve for it.

use burgage_atlas::RouteId;
use burgage_history::DAYS_PER_SEASON;

use crate::{
    clock::Clock,
    geography::{Catalog, Geography},
    prelude::*,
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
    mut history: ResMut<History>,
) {
    if clock.turn().is_multiple_of(DAYS_PER_SEASON) {
        for loads in &mut traffic.0 {
            loads.seasons.rotate_right(1);
            loads.seasons[0] = 0;
        }
    }
    if clock.turn() % DAYS_PER_YEAR != 3 * DAYS_PER_SEASON {
        return;
    }
    let (road, highway) = catalog.0.economy.trade.road_loads;
    let mut improved = None;
    for (id, route) in (0..).map(RouteId).zip(&geography.atlas().routes) {
        let loads = traffic.total(id);
        let grade = u8::from(loads >= road) + u8::from(loads >= highway);
        if route.kind == RouteKind::Road && grade > route.grade {
            let atlas = improved.get_or_insert_with(|| Atlas::clone(geography.atlas()));
            let improved = Arc::make_mut(&mut atlas.routes[id.index()]);
            improved.grade = grade;
            improved.dates.push((clock.turn(), grade));
            let middle = route.line.at(route.line.length() / 2.0);
            let at = middle.map_or(atlas.site(route.from).centre, |(point, _)| Tile::containing(point));
            let kind = EventKind::Road { route: id, to: route.to, grade, loads };
            history.record(clock.turn(), route.from, at, kind);
        }
    }
    if let Some(atlas) = improved {
        geography.redraw(atlas, &catalog.0);
    }
}
