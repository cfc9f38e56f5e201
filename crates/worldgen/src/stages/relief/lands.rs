//! The broad outline of the lands. Each is a union of discs, and grows tapering limbs until it has its share.

use std::f32::consts::{PI, TAU};

use burgage_grid::Stream;
use rand::RngExt;

use super::Brief;
use crate::{
    prelude::*,
    stages::mean_side,
    tools::raster::{self, Raster, heading, point, squared},
};

/// No land is planned with fewer cells than this, on average.
const LEAST_LAND: f32 = 150.0;
/// With fewer cells than this, a ring would be too thin to live on.
const LEAST_RING: f32 = 300.0;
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
    lands: Vec<Land>,
    random: Stream,
}

/// The lands with smooth coasts.
pub(super) struct Shapes {
    /// The size in cells of their broad features.
    pub(super) girth: f32,
    /// The radius of the inland sea, if there is one, as a share of the map's sides.
    pub(super) hollow: Option<f32>,
    step: f32,
    depths: Raster,
    straits: Raster,
}

impl Shapes {
    /// Roughly how many cells a point is inland.
    #[inline]
    pub(super) fn depth(&self, at: Vec2) -> f32 {
        raster::sample(&self.depths, at / self.step)
    }

    /// How many cells a point is from the narrowest channel that would keep two lands apart.
    #[inline]
    pub(super) fn beyond_strait(&self, at: Vec2) -> f32 {
        raster::sample(&self.straits, at / self.step)
    }
}

pub(super) fn sketch(brief: &Brief) -> Shapes {
    let mut sketch = Sketch::new(brief);
    sketch.plant_lands();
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
        let count = spread.max(least).min(brief.land_cells() / LEAST_LAND).round().max(1.0);
        let share = |rank: usize| 1.0 - brief.kind.inequality.get() * (rank as f32 / count).sqrt();
        let total: f32 = (0..count as usize).map(share).sum();
        let land = |rank| {
            let wanted = brief.land_cells() * share(rank) / total;
            Land { wanted, girth: (0.55 * (wanted / PI).sqrt()).min(narrow / 4.0), discs: Vec::new() }
        };
        let step = (side / SKETCH_SIDE).min(narrow / 12.0).max(1.0);
        let unclaimed = Claim { land: usize::MAX, depth: -side, rival: -side };
        Self {
            brief,
            step,
            gap: (0.17 * side / count.max(3.0).sqrt()).min(narrow / 6.0) * brief.sea_share,
            claims: Grid::filled(raster::coarsened(brief.cells, step), unclaimed),
            lands: (0..count as usize).map(land).collect(),
            random: brief.seed.branch("limbs").stream(),
        }
    }

    /// Starts each land at the most isolated of a few random places.
    fn plant_lands(&mut self) {
        for land in 0..self.lands.len() {
            if land == 0 && self.has_ring() {
                self.plant_ring();
                continue;
            }
            let radius = self.lands[land].girth;
            let mut place = || Vec2::new(self.random.random(), self.random.random()) * self.brief.extent();
            let places = [(); 24].map(|()| place());
            let room = |at: Vec2| (self.brief.inset(at) * 1.5).min(self.room(land, at));
            let centre = places.into_iter().max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or_default();
            self.add(land, Disc { centre, radius });
        }
    }

    fn has_ring(&self) -> bool {
        self.brief.kind.ring && self.brief.land_cells() >= LEAST_RING
    }

    /// The radius of the inland sea, as a share of the map's sides.
    fn hollow(&self) -> f32 {
        0.08 + 0.22 * self.brief.sea_share.min(0.6)
    }

    fn plant_ring(&mut self) {
        let (extent, inner) = (self.brief.extent(), self.hollow());
        let outer = (inner * inner + 0.62 * self.lands[0].wanted / self.brief.cells.len() as f32 / PI).sqrt();
        let girth = (outer - inner) / 2.0 * extent.min_element();
        let [lean, bulge] = [(); 2].map(|()| self.random.random_range(0.0..TAU));
        let count = (extent.max_element() * 3.0 / girth).clamp(32.0, 400.0) as usize;
        self.lands[0].girth = girth * 1.3;
        for angle in (0..count).map(|index| TAU * index as f32 / count as f32) {
            let reach = (inner + outer) / 2.0 * (1.0 + 0.24 * libm::sinf(2.0 * angle + lean));
            let radius = girth * (1.0 + 0.3 * libm::sinf(3.0 * angle + bulge));
            self.add(0, Disc { centre: extent * (0.5 + heading(angle) * reach), radius });
        }
    }

    /// How far a point is from every land but this one.
    fn room(&self, land: usize, at: Vec2) -> f32 {
        let claim = self.claims.clamped(raster::nearest_cell(at / self.step));
        -if claim.land == land { claim.rival } else { claim.depth }
    }

    fn grow_limb(&mut self, land: usize) {
        let Land { girth, ref discs, .. } = self.lands[land];
        let mut centre = discs[self.random.random_range(0..discs.len())].centre;
        let mut radius = girth * self.random.random_range(0.45..1.0);
        let mut angle = self.random.random_range(0.0..TAU);
        let (bend, taper) = (self.random.random_range(-0.3..0.3), self.random.random_range(0.8..0.95));
        while self.lands[land].wanted > 0.0 && radius > girth * 0.2 {
            centre += heading(angle) * radius * 0.9;
            let room = self.room(land, centre).min(self.brief.inset(centre)) - self.gap;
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
        let hollow = self.has_ring().then(|| self.hollow());
        Shapes { girth, hollow, step: self.step, depths: raster::blurred(&depths), straits }
    }
}
