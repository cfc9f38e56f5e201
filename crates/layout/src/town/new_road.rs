//! Routes a world road through a town that was planned before the road existed.

use burgage_grid::Polyline;
use pathfinding::prelude::astar;

use super::{Byway, Cache, Tenure, Town};
use crate::{LotId, plan::WallPart, prelude::*, stretch::line};

// What a step costs. The new road keeps to its own line where it can, and to the streets where it cannot.
const ON_LINE: u32 = 2;
const ON_STREET: u32 = 3;
const ON_OPEN_GROUND: u32 = 8;
const TAKING_A_LOT: u32 = 3;
const TAKING_A_KEY_SITE: u32 = 100;
const BREACHING_THE_WALL: u32 = 40;
/// How far it may go from its own line.
const DETOUR: i32 = 60;

fn tiles_of(road: &Polyline) -> Vec<Tile> {
    let legs = road.segments().map(|(from, to)| line(Tile::containing(from), Tile::containing(to)));
    let mut tiles: Vec<_> = legs.flatten().collect();
    tiles.dedup();
    tiles
}

impl Town {
    /// Whether a road would pass through anything that the town or a village has planned.
    pub fn is_crossed_by(&self, road: &Polyline) -> bool {
        let is_inside = |&point: &Vec2| {
            self.settlements().any(|it| self.area_of(it).grown(8).contains(Tile::containing(point)))
        };
        road.0.iter().any(is_inside)
    }

    /// Keeps a new world road walkable through the town and its villages. It may take empty lots and gain a gate,
    /// but it goes round whatever is built.
    pub fn make_way(&mut self, road: &Polyline, turn: u32) {
        let tiles = tiles_of(road);
        let areas: Vec<_> = self.settlements().map(|id| self.area_of(id)).collect();
        let is_outside = |tile: &Tile| areas.iter().all(|area| !area.contains(*tile));
        for crossing in tiles.split(is_outside).filter(|crossing| crossing.len() > 1) {
            let costs = self.step_costs(crossing);
            let mut passable = crossing.iter().copied().filter(|&tile| costs[tile].is_some());
            let (Some(start), Some(end)) = (passable.next(), passable.next_back()) else { continue };
            let steps = |tile: &Tile| {
                tile.neighbours4().into_iter().filter_map(|next| Some((next, (*costs.get(next)?)?)))
            };
            let least = |tile: &Tile| (tile.x.abs_diff(end.x) + tile.y.abs_diff(end.y)) * ON_LINE;
            if let Some((way, _)) = astar(&start, steps, least, |&tile| tile == end) {
                self.open_byway(way, turn);
            }
        }
    }

    fn step_costs(&self, road: &[Tile]) -> Grid<Tile, Option<u32>> {
        let plan = &self.plan;
        let area = Area::bounding(road.iter().copied()).unwrap_or_default().grown(DETOUR);
        let mut costs = Grid::filled(area, None);
        for ward in plan.wards_in(area) {
            let dry = ward.area().intersection(area).iter().filter(|&tile| !ward.water.has(tile));
            dry.for_each(|tile| costs[tile] = Some(ON_OPEN_GROUND));
        }
        let mut change = |tile: Tile, change: &dyn Fn(Option<u32>) -> Option<u32>| {
            costs.get_mut(tile).into_iter().for_each(|cost| *cost = change(*cost));
        };
        for (_, stretch) in plan.stretches_near(area).filter(|&(index, _)| self.works[index].closed.is_none())
        {
            stretch.spine().for_each(|tile| change(tile, &|_| Some(ON_STREET)));
        }
        for &tile in road.iter().chain(self.byways.iter().flat_map(|byway| &byway.tiles)) {
            change(tile, &|_| Some(ON_LINE));
        }
        for (lot, tenure) in
            plan.lots.iter().zip(self.tenures.iter()).filter(|(lot, _)| lot.area.overlaps(area))
        {
            let extra = match tenure {
                Tenure::Built(_) => None,
                Tenure::Lost => Some(0),
                Tenure::Free if lot.zone >= Zone::Market => Some(TAKING_A_KEY_SITE),
                Tenure::Free => Some(TAKING_A_LOT),
            };
            lot.area.iter().for_each(|tile| change(tile, &|cost| Some(cost? + extra?)));
        }
        let lines = plan.lines.iter().zip(&self.risings).filter(|(_, rising)| rising.razed.is_none());
        for &(tile, _) in lines.flat_map(|(line, _)| &line.tiles).filter(|(_, part)| *part != WallPart::Gate)
        {
            change(tile, &|cost| Some(cost? + BREACHING_THE_WALL));
        }
        let obstacles = plan.thickets.iter().flat_map(|thicket| &thicket.tiles).chain(&plan.ornaments);
        obstacles.for_each(|&tile| change(tile, &|_| None));
        costs
    }

    fn open_byway(&mut self, tiles: Vec<Tile>, turn: u32) {
        let is_crossed =
            |id: &LotId| tiles.iter().any(|&tile| self.plan.lots[id.index()].area.contains(tile));
        let lots: Vec<_> = self.free_lots().iter().copied().filter(is_crossed).collect();
        lots.iter().for_each(|&lot| self.set_tenure(lot, Tenure::Lost));
        self.byways.push(Arc::new(Byway { tiles, lots, opened: turn }));
        self.revisions = Cache::default();
    }
}
