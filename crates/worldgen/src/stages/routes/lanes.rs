//! Sea lanes run from harbour to harbour, and keep away from the coast in between.

use burgage_atlas::{Route, RouteKind};
use burgage_grid::CHUNK_SIZE;

use super::{Meeting, meetings, tracks::Tracks};
use crate::{
    prelude::*,
    stages::survey::Survey,
    tools::{
        raster::{self, Raster, squared},
        spline::Knot,
        spread::{Spread, along},
    },
};

/// A fixed cost for each voyage, on the scale of road costs, so that short trips go by road.
pub(super) const HARBOUR_DUES: u32 = 120;
const OPEN_SEA: f32 = 14.0;
/// The extra cost beside the shore, which fades with distance.
const SHOALS: f32 = 30.0;
/// How many tiles a lane may stray from the centres of its cells, far from land.
const LEEWAY: f32 = 128.0;

pub(crate) struct Lanes {
    ports: Vec<CityId>,
    /// Cells to the nearest land or the map's edge.
    offing: Raster,
    /// From the ports' harbours.
    spread: Spread,
    tracks: Tracks,
}

impl Lanes {
    pub(crate) fn new(atlas: &Atlas, survey: &Survey, cities: impl Iterator<Item = CityId>) -> Self {
        let is_sea = |cell: Cell| survey.sea[cell] == 0.0;
        let inside = survey.area().grown(-1);
        let offing = raster::distance_to(survey.area(), |cell| !is_sea(cell) || !inside.contains(cell));
        let (ports, harbours): (Vec<_>, Vec<_>) =
            cities.filter_map(|city| Some((city, harbour(atlas, city, &offing)?))).unzip();
        let tolls = raster::compute(survey.area(), |cell| {
            if is_sea(cell) { (OPEN_SEA + SHOALS / squared(offing[cell].max(1.0))) as u8 } else { 0 }
        });
        let sail = |from: Cell, dir: Dir| {
            let to = from.step(dir);
            let is_clear =
                tolls[to] > 0 && tolls[Cell::new(from.x, to.y)] > 0 && tolls[Cell::new(to.x, from.y)] > 0;
            is_clear.then(|| along(dir, tolls[to].into()))
        };
        Self { ports, spread: Spread::new(survey.area(), &harbours, sail), offing, tracks: Tracks::default() }
    }

    pub(super) fn meetings(&self) -> Vec<Meeting> {
        meetings(&self.spread)
    }

    /// The shortest lane between any two of its ports.
    pub(crate) fn shortest(&mut self) -> Option<Route> {
        self.meetings().first().map(|meeting| self.lay(meeting))
    }

    pub(super) fn ports(&self, meeting: &Meeting) -> [CityId; 2] {
        meeting.sources.map(|source| self.ports[usize::from(source)])
    }

    pub(super) fn lay(&mut self, meeting: &Meeting) -> Route {
        let [from, to] = self.ports(meeting);
        let [out, home] = meeting.cells.map(|cell| self.spread.way_back(cell));
        let cells: Vec<Cell> = out.into_iter().rev().chain(home).collect();
        let line = self.tracks.draw(
            &cells,
            40,
            |cell| {
                let room = (self.offing[cell] - 1.5) * 0.7 * CHUNK_SIZE as f32;
                Knot::near(cell.centre(), room.clamp(0.0, LEEWAY))
            },
            |_| (),
        );
        Route { from, to, kind: RouteKind::Sea, cells, line, grade: 0, dates: Vec::new() }
    }
}

/// The cell of sea nearest to a port's centre, and of those the most open.
fn harbour(atlas: &Atlas, city: CityId, offing: &Raster) -> Option<Cell> {
    let site = Some(atlas.site(city)).filter(|site| site.is_port)?;
    let remoteness = |cell: &Cell| cell.distance(site.cell) - 0.1 * offing[*cell];
    let waters = Area::around(site.cell, 2).iter().filter(|&cell| atlas.surface[cell] == Surface::Sea);
    waters.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
}
