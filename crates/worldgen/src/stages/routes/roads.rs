//! Roads keep to easy ground, cross rivers squarely, and join any road that is going their way.

use burgage_atlas::{Route, RouteKind};
use burgage_grid::{CHUNK_SIZE, Tile};
use pathfinding::prelude::astar;

use super::{crossings::Crossings, tracks::Tracks};
use crate::{
    prelude::*,
    stages::survey::Survey,
    tools::{
        fractal::Fractal,
        raster::{self, point},
        spline::Knot,
        spread::{Spread, along},
    },
};

/// What one straight step costs along a road that is already there.
const OLD_ROAD: u32 = 7;
const OLD_ROAD_GOING_DIRECT: u32 = 22;
/// What it costs over the easiest open ground. The rest are added to this.
const OPEN_GROUND: f32 = 10.0;
const WORST_GOING: f32 = 16.0;
/// Bogs, thickets and boulders too small for the map, which make a road wind even on a plain.
const WORST_OBSTACLES: f32 = 18.0;
const BRIDGE: f32 = 45.0;
const SHORE: f32 = 12.0;
const THROUGH_TOWN: u16 = 60;
/// In tiles.
const VILLAGE_RADIUS: i32 = 24;
/// For the whole height from the coast to the highest peak.
const CLIMB: f32 = 700.0;

/// How many tiles a road may stray from the centres of its cells.
const LEEWAY: f32 = 15.0;
/// A junction keeps this many tiles from a river, unless it is placed with care.
const RIVERSIDE: f32 = 8.0;

pub(crate) struct Roads<'a> {
    atlas: &'a Atlas,
    survey: &'a Survey,
    ground: Grid<Cell, CellCost>,
    tracks: Tracks,
    crossings: Crossings<'a>,
    old_road: u32,
}

#[derive(Clone, Copy, Default)]
struct CellCost {
    /// The cost of entering, or 0 on water.
    toll: u16,
    /// A bit for each direction in which a road leaves.
    exits: u8,
    /// Whether it has neither water nor river, so that a diagonal step may touch it.
    is_dry: bool,
    elevation: f32,
}

impl<'a> Roads<'a> {
    pub(crate) fn new(atlas: &'a Atlas, content: &Content, survey: &'a Survey) -> Self {
        let obstacles = Fractal::new(atlas.seed.branch("obstacles"), 8.0, 4.0, 0.8);
        let ground = raster::compute(survey.area(), |cell| {
            if atlas.surface[cell] != Surface::Land {
                return CellCost::default();
            }
            let toll = OPEN_GROUND
                + WORST_GOING * content.biomes[atlas.biomes[cell]].hardship.get()
                + WORST_OBSTACLES * raster::ramp(-0.4, 0.5, obstacles.at(point(cell)))
                + BRIDGE * f32::from(survey.river[cell])
                + SHORE * f32::from(survey.sea[cell].min(survey.lake[cell]) < 1.5);
            let (is_dry, elevation) = (!survey.river[cell], atlas.elevation[cell]);
            CellCost { toll: toll as u16, exits: 0, is_dry, elevation }
        });
        let (tracks, crossings) = (Tracks::default(), Crossings::new(atlas, survey));
        let mut roads = Self { atlas, survey, ground, tracks, crossings, old_road: OLD_ROAD };
        let is_near = |cells: &[Cell]| cells.iter().any(|&cell| survey.area().contains(cell));
        let sites = atlas.sites.iter().filter(|site| survey.area().contains(site.cell));
        sites.for_each(|site| roads.pin(site.cell, site.centre));
        let routes = atlas.routes.iter().filter(|route| route.kind == RouteKind::Road);
        let lanes = atlas.villages.iter().map(|site| (&site.lane_cells, &site.lane));
        for (cells, line) in
            routes.map(|route| (&route.cells, &route.line)).chain(lanes).filter(|it| is_near(it.0))
        {
            roads.tracks.record(cells, &line.0);
            roads.open(cells);
        }
        roads
    }

    /// For roads that keep out of the towns and villages that already stand, if they can.
    pub(crate) fn among_towns(atlas: &'a Atlas, content: &Content, survey: &'a Survey) -> Self {
        let mut roads = Self::new(atlas, content, survey);
        let villages = atlas.villages.iter().map(|site| Area::around(site.centre, VILLAGE_RADIUS).cells());
        for built in atlas.sites.iter().map(CitySite::grounds).chain(villages) {
            for cell in built.intersection(roads.ground.area()).iter() {
                let ground = &mut roads.ground[cell];
                ground.toll += if ground.toll > 0 { THROUGH_TOWN } else { 0 };
            }
        }
        roads
    }

    /// Makes an old road no cheaper than easy ground, so that a new one does not follow it the long way round.
    pub(crate) fn go_direct(&mut self) {
        self.old_road = OLD_ROAD_GOING_DIRECT;
    }

    /// Makes every road through a cell pass one tile.
    pub(crate) fn pin(&mut self, cell: Cell, centre: Tile) {
        self.tracks.pin(cell, centre.centre());
    }

    /// Where the roads through a cell pass, if any does.
    pub(crate) fn junction(&self, cell: Cell) -> Option<Tile> {
        self.tracks.junction(cell).map(Tile::containing)
    }

    pub(crate) fn passes(&self, cell: Cell) -> bool {
        self.junction(cell).is_some()
    }

    pub(crate) fn spread_from(&self, sources: &[Cell]) -> Spread {
        Spread::new(self.ground.area(), sources, |cell, dir| self.step(cell, dir))
    }

    pub(crate) fn best_way(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let steps = |&cell: &Cell| {
            Dir::ALL.into_iter().filter_map(move |dir| Some((cell.step(dir), self.step(cell, dir)?)))
        };
        let estimate = |cell: &Cell| (cell.distance(to) * OPEN_GROUND) as u32;
        astar(&from, steps, estimate, |&cell| cell == to).map(|(cells, _)| cells)
    }

    pub(crate) fn lay(&mut self, from: CityId, to: CityId, cells: Vec<Cell>) -> Route {
        let (survey, seed, map) =
            (self.survey, self.atlas.seed.branch("bends"), self.atlas.cells().grown(-1));
        self.pin_by_rivers(&cells);
        let knot = |cell| {
            let to_shore = (survey.sea[cell].min(survey.lake[cell]) - 1.3) * CHUNK_SIZE as f32;
            let to_shore = if map.contains(cell) { to_shore } else { 0.0 };
            let room = to_shore.min(survey.bank[cell] - RIVERSIDE).clamp(0.0, LEEWAY);
            let whim = Vec2::new(seed.at(cell).unit(), seed.at(cell).with(0).unit()) - 0.5;
            Knot { at: cell.centre(), leeway: room, sway: whim * room * 0.6 }
        };
        let line = self.tracks.draw(&cells, 3, knot, |step| self.crossings.mend(step));
        self.open(&cells);
        Route { from, to, kind: RouteKind::Road, cells, line, grade: 0, dates: Vec::new() }
    }

    /// Moves on to dry land each new junction that would lie in a river or on its bank.
    fn pin_by_rivers(&mut self, cells: &[Cell]) {
        for (index, &cell) in cells.iter().enumerate() {
            if self.survey.bank[cell] < RIVERSIDE && !self.passes(cell) {
                let ends = [index.saturating_sub(1), (index + 1).min(cells.len() - 1)]
                    .map(|other| self.tracks.junction(cells[other]).unwrap_or(cells[other].centre()));
                self.crossings.junction(cell, ends).into_iter().for_each(|at| self.tracks.pin(cell, at));
            }
        }
    }

    fn open(&mut self, cells: &[Cell]) {
        for (from, to) in cells.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]) {
            let dir = Dir::towards(to.x - from.x, to.y - from.y);
            if let Some((ground, dir)) = self.ground.get_mut(from).zip(dir) {
                ground.exits |= 1 << dir as u8;
            }
        }
    }

    #[inline]
    fn step(&self, from: Cell, dir: Dir) -> Option<u32> {
        let to = from.step(dir);
        let (here, there) = (self.ground[from], *self.ground.get(to).filter(|ground| ground.toll > 0)?);
        if here.exits & 1 << dir as u8 != 0 {
            return Some(along(dir, self.old_road));
        }
        let is_dry = |x, y| self.ground[Cell::new(x, y)].is_dry;
        if dir.is_diagonal() && !(here.is_dry && there.is_dry && is_dry(from.x, to.y) && is_dry(to.x, from.y))
        {
            return None;
        }
        Some(along(dir, there.toll.into()) + (CLIMB * (there.elevation - here.elevation).abs()) as u32)
    }
}
