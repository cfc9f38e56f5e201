//! The broad outline of the lands. Each is a union of discs, and grows tapering limbs until it has its share.

use std::f32::consts::{PI, TAU};

use burgage_grid::Stream;
use rand::RngExt;

use super::Brief;
use crate::{
    prelude::*,
    stages::mean_side,
    tools::{
        fractal::Fractal,
        raster::{self, Raster, heading, point, squared},
    },
};

/// No land is planned with fewer cells than this, on average.
const LEAST_LAND: f32 = 150.0;
/// The discs are drawn on a grid of about this many cells a side, whatever the size of the map.
const SKETCH_SIDE: f32 = 72.0;
const MOST_LIMBS: usize = 48;

#[derive(Clone, Copy)]
struct Disc {
    centre: Vec2,
    radius: f32,
}

struct Land {
    /// The cells that it still has to cover.
    wanted: f32,
    /// The radius of its largest discs.
    girth: f32,
    discs: Vec<Disc>,
}

/// How far a point is inside the nearest land, and inside the next nearest. Outside is negative.
#[derive(Clone, Copy)]
struct Claim {
    land: usize,
    depth: f32,
    rival: f32,
}

struct Sketch<'a> {
    brief: &'a Brief<'a>,
    step: f32,
    /// The width of sea to leave between lands, and round the map.
    gap: f32,
    claims: Grid<Cell, Claim>,
    cores: Raster,
    lands: Vec<Land>,
    random: Stream,
}

/// The lands with smooth coasts.
pub(super) struct Shapes {
    /// The size in cells of their broad features.
    pub(super) girth: f32,
    step: f32,
    depths: Raster,
    straits: Raster,
    cores: Raster,
}

impl Shapes {
    /// Roughly how many cells a point is inland.
    #[inline]
    pub(super) fn depth(&self, at: Vec2) -> f32 {
        raster::sample(&self.depths, at / self.step)
    }

    /// How many cells a point is inside the middle of a spine, which no noise may cut.
    #[inline]
    pub(super) fn in_core(&self, at: Vec2) -> f32 {
        raster::sample(&self.cores, at / self.step)
    }

    /// How many cells a point is from the narrowest channel that would keep two lands apart.
    #[inline]
    pub(super) fn beyond_strait(&self, at: Vec2) -> f32 {
        raster::sample(&self.straits, at / self.step)
    }
}

pub(super) fn sketch(brief: &Brief) -> Shapes {
    let mut sketch = Sketch::new(brief);
    if brief.kind.spines.is_empty() {
        sketch.plant_lands()
    } else {
        sketch.lay_spines()
    }
    for _ in 0..MOST_LIMBS {
        (0..sketch.lands.len()).for_each(|land| sketch.grow_limb(land));
    }
    sketch.shapes()
}

impl<'a> Sketch<'a> {
    fn new(brief: &'a Brief) -> Self {
        let (side, narrow) = (mean_side(brief.cells), brief.extent().min_element());
        let spread = if brief.kind.lands.most > 1 { brief.count("lands", brief.kind.lands) } else { 1.0 };
        let least = f32::from(brief.kind.lands.least.min(2));
        let cover =
            if brief.kind.ring { brief.cells.len() as f32 - brief.land_cells() } else { brief.land_cells() };
        let spines = &brief.kind.spines;
        let count = match spines.len() {
            0 => spread.max(least).min(cover / LEAST_LAND).round().max(1.0),
            count => count as f32,
        };
        let share = |rank: usize| match spines.get(rank) {
            Some(spine) => spine.iter().map(|point| squared(point.radius)).sum::<f32>().max(1e-4),
            None => 1.0 - brief.kind.inequality.get() * (rank as f32 / count).sqrt(),
        };
        let total: f32 = (0..count as usize).map(share).sum();
        let land = |rank| {
            let wanted = cover * share(rank) / total;
            Land { wanted, girth: (0.55 * (wanted / PI).sqrt()).min(narrow / 4.0), discs: Vec::new() }
        };
        let step = (side / SKETCH_SIDE).min(narrow / 12.0).max(1.0);
        let unclaimed = Claim { land: usize::MAX, depth: -side, rival: -side };
        Self {
            brief,
            step,
            gap: (0.17 * side / count.max(3.0).sqrt()).min(narrow / 6.0) * brief.usual_sea,
            claims: Grid::filled(raster::coarsened(brief.cells, step), unclaimed),
            cores: Grid::filled(raster::coarsened(brief.cells, step), -side),
            lands: (0..count as usize).map(land).collect(),
            random: brief.seed.branch("limbs").stream(),
        }
    }

    /// Starts each land at the most isolated of a few random places. Many lands keep to some parts of the map.
    fn plant_lands(&mut self) {
        let (side, count) = (mean_side(self.brief.cells), self.lands.len());
        let clusters = Fractal::new(self.brief.seed.branch("clusters"), 0.6 * side, 0.6 * side, 0.5);
        let pull = 0.22 * side * raster::ramp(5.0, 12.0, count as f32 / self.brief.scale());
        for land in 0..count {
            let radius = self.lands[land].girth;
            let mut place = || Vec2::new(self.random.random(), self.random.random()) * self.brief.extent();
            let places = [(); 24].map(|()| place());
            let worth = |at: Vec2| {
                let room = (self.brief.inset(at) * 1.5).min(self.room(land, at));
                if pull > 0.0 {
                    3.0 * room.min(1.6 * radius + self.gap) + pull * clusters.at(at)
                } else {
                    room
                }
            };
            let centre =
                places.into_iter().max_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or_default();
            self.add(land, Disc { centre, radius });
        }
    }

    /// Turns, bends and shakes the type's spines, and lays discs along them.
    fn lay_spines(&mut self) {
        let (half, unit) = (self.brief.extent() / 2.0, mean_side(self.brief.cells) / 2.0);
        let turn = heading(self.random.random_range(0.0..TAU));
        let (bend, mirror) =
            (self.random.random_range(-0.32..0.32), if self.random.random() { 1.0 } else { -1.0 });
        let shift = Vec2::new(self.random.random_range(-0.1..0.1), self.random.random_range(-0.2..0.2));
        for (land, spine) in self.brief.kind.spines.iter().enumerate() {
            let mut joints = Vec::new();
            for point in spine {
                let shake = heading(self.random.random_range(0.0..TAU))
                    * self.random.random_range(0.0..0.1 + 0.25 * point.radius.min(0.4));
                let at = Vec2::new(point.x, mirror * point.y + bend * (squared(point.x).min(1.5) - 0.4))
                    + shake
                    + shift;
                // A corner of the map is further from its middle than a side is.
                let turned = turn.rotate(at) / turn.abs().max_element().sqrt();
                joints.push(Disc {
                    centre: half + turned * half,
                    radius: point.radius * unit * self.random.random_range(0.72..1.1),
                });
            }
            for (from, to) in joints.iter().zip(joints.iter().skip(1).chain(joints.last())) {
                let count = (2.0 * from.centre.distance(to.centre) / from.radius.min(to.radius).max(1.0))
                    .clamp(1.0, 24.0) as usize;
                for part in (0..count).map(|part| part as f32 / count as f32) {
                    let disc = Disc {
                        centre: from.centre.lerp(to.centre, part),
                        radius: from.radius + (to.radius - from.radius) * part,
                    };
                    self.add(land, disc);
                    self.keep_core(disc);
                }
            }
        }
    }

    fn keep_core(&mut self, disc: Disc) {
        let radius = (0.6 * disc.radius).min(5.0 * self.brief.scale());
        for (cell, core) in self.cores.area().iter().zip(self.cores.values_mut()) {
            *core = core.max(radius - disc.centre.distance(point(cell) * self.step));
        }
    }

    /// How far a point is from every land but this one.
    fn room(&self, land: usize, at: Vec2) -> f32 {
        let claim = self.claims.clamped(raster::nearest_cell(at / self.step));
        -if claim.land == land { claim.rival } else { claim.depth }
    }

    fn grow_limb(&mut self, land: usize) {
        let Land { girth, ref discs, .. } = self.lands[land];
        if discs.is_empty() {
            return;
        }
        let from = discs[self.random.random_range(0..discs.len())];
        let is_framed = self.brief.kind.spines.is_empty();
        // A limb of a spine is no thicker than the place that it leaves, so that a neck stays narrow.
        let girth = if is_framed { girth } else { (0.75 * girth).min(0.8 * from.radius) };
        let (mut centre, mut radius) = (from.centre, girth * self.random.random_range(0.45..1.0));
        let mut angle = self.random.random_range(0.0..TAU);
        let (bend, taper) = (self.random.random_range(-0.3..0.3), self.random.random_range(0.8..0.95));
        while self.lands[land].wanted > 0.0 && radius > girth * 0.2 {
            centre += heading(angle) * radius * 0.9;
            let inset = if is_framed { self.brief.inset(centre) } else { f32::MAX };
            let room = self.room(land, centre).min(inset) - self.gap;
            radius = radius.min(room);
            if radius > girth * 0.2 {
                self.add(land, Disc { centre, radius });
            }
            (angle, radius) = (angle + bend, radius * taper);
        }
    }

    fn add(&mut self, land: usize, disc: Disc) {
        let (area, step) = (self.claims.area(), self.step);
        let mut covered = 0;
        for (cell, claim) in area.iter().zip(self.claims.values_mut()) {
            let depth = disc.radius - disc.centre.distance(point(cell) * step);
            if depth > claim.depth {
                covered += usize::from(depth > 0.0 && claim.depth <= 0.0);
                *claim =
                    Claim { land, depth, rival: if claim.land == land { claim.rival } else { claim.depth } };
            } else if claim.land != land {
                claim.rival = claim.rival.max(depth);
            }
        }
        self.lands[land].wanted -= covered as f32 * step * step;
        self.lands[land].discs.push(disc);
    }

    /// Sinks the straits between lands.
    fn shapes(&self) -> Shapes {
        let girth = self.lands.iter().map(|land| land.girth).sum::<f32>() / self.lands.len() as f32;
        let girth = girth.min(mean_side(self.brief.cells) / 9.0).max(3.0);
        let sunk = |distance: f32, width: f32| squared((1.0 - distance / width).max(0.0)) * girth;
        let from_border = |claim: &Claim| (claim.depth - claim.rival) / 2.0;
        let depths = self.claims.map(|claim| claim.depth - 1.6 * sunk(from_border(claim), self.gap * 1.2));
        // Sampling between the points of the sketch makes a channel shallower, so it starts deeper.
        let straits = self.claims.map(|claim| from_border(claim) - 0.2 * self.gap - 0.45 * self.step);
        Shapes {
            girth,
            step: self.step,
            depths: raster::blurred(&depths),
            straits,
            cores: self.cores.clone(),
        }
    }
}
