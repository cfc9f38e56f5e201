//! Stage 7: roads and sea lanes that put every city on one network.
//!
//! Pairs of neighbouring cities are taken nearest first, and get a route unless the network already joins them
//! with only a short detour.

mod crossings;
mod lanes;
mod roads;
mod tracks;

use std::collections::BTreeMap;

use burgage_content::schema::Curve;
use pathfinding::prelude::dijkstra_reach;

pub(crate) use self::{lanes::Lanes, roads::Roads};
use super::{AtlasDraft, Recipe, survey::Survey};
use crate::{prelude::*, tools::spread::Spread};

pub(super) fn lay_routes(mut draft: ResMut<AtlasDraft>, recipe: Res<Recipe>, survey: Res<Survey>) {
    let (atlas, content) = (&draft.0, &recipe.content);
    let mut network = Network::new(atlas.sites.len(), &content.world.detour);
    let by_road = || {
        let mut roads = Roads::new(atlas, content, &survey);
        let cities: Vec<Cell> = atlas.sites.iter().map(|site| site.cell).collect();
        let mut routes = Vec::new();
        for meeting in meetings(&roads.spread_from(&cities)) {
            let [from, to] = meeting.sources.map(|city| CityId(city.into()));
            if network.admit(from, to, meeting.cost, meeting.length) {
                let cells = roads.best_way(cities[from.index()], cities[to.index()]);
                routes.extend(cells.map(|cells| roads.lay(from, to, cells)));
            }
        }
        routes
    };
    let (mut routes, mut lanes) = rayon::join(by_road, || Lanes::new(atlas, &survey, atlas.city_ids()));
    for meeting in lanes.meetings() {
        let [from, to] = lanes.ports(&meeting);
        if network.admit(from, to, meeting.cost + lanes::HARBOUR_DUES, meeting.length) {
            routes.push(lanes.lay(&meeting));
        }
    }
    draft.0.routes = routes.into_iter().map(Arc::new).collect();
}

/// The cheapest crossing between the regions that are nearest to two sources.
struct Meeting {
    sources: [u16; 2],
    cells: [Cell; 2],
    cost: u32,
    /// The cells on the way from one source to the other.
    length: usize,
}

/// Every pair of neighbouring sources, nearest first.
fn meetings(spread: &Spread) -> Vec<Meeting> {
    let mut cheapest = BTreeMap::<[u16; 2], Meeting>::new();
    for (cell, here) in spread.area().iter().filter_map(|cell| Some((cell, spread.reach(cell)?))) {
        for next in [cell.step(Dir::East), cell.step(Dir::South)] {
            let Some(there) = spread.reach(next).filter(|there| there.source != here.source) else {
                continue;
            };
            let (sources, cost) = ([here.source, there.source], here.cost + there.cost);
            let pair = [here.source.min(there.source), here.source.max(there.source)];
            if cheapest.get(&pair).is_none_or(|known| cost < known.cost) {
                cheapest.insert(pair, Meeting { sources, cells: [cell, next], cost, length: 0 });
            }
        }
    }
    let mut meetings: Vec<Meeting> = cheapest.into_values().collect();
    for meeting in &mut meetings {
        meeting.length = meeting.cells.iter().map(|&cell| spread.way_back(cell).len()).sum();
    }
    meetings.sort_by_key(|meeting| meeting.cost);
    meetings
}

/// The links chosen so far, with what each costs to travel.
struct Network<'a> {
    detour: &'a Curve,
    links: Vec<Vec<(CityId, u32)>>,
}

impl<'a> Network<'a> {
    fn new(cities: usize, detour: &'a Curve) -> Self {
        Self { detour, links: vec![Vec::new(); cities] }
    }

    /// Adds the link, unless the network already has a good enough way.
    fn admit(&mut self, from: CityId, to: CityId, cost: u32, length: usize) -> bool {
        let bearable = (cost as f32 * self.detour.at(length as f32)) as u32;
        let is_served = dijkstra_reach(&from, |city| self.links[city.index()].iter().copied())
            .take_while(|reached| reached.total_cost <= bearable)
            .any(|reached| reached.node == to);
        if !is_served {
            self.links[from.index()].push((to, cost));
            self.links[to.index()].push((from, cost));
        }
        !is_served
    }
}
