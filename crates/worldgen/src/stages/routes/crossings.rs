//! Keeps a road out of the rivers, except where it crosses one by a straight bridge along an axis.

use std::collections::HashMap;

use burgage_atlas::Stretch;
use burgage_grid::{CHUNK_SIZE, Tile};

use crate::{
    prelude::*,
    stages::survey::Survey,
    tools::{raster, spline::POINTS_PER_STEP},
};

/// In tiles from the bank: the middle of a road, the end of a bridge, and a junction.
const VERGE: f32 = 2.2;
const ABUTMENT: f32 = 3.0;
const JUNCTION: f32 = 5.0;
/// In tiles from the middle of the river to one end.
const LONGEST_HALF: i32 = 18;
/// In tiles of road: what a tile of bridge costs, a crossing, and a point that is a cell nearer the shore than it should be.
const BRIDGING: f32 = 3.0;
const CROSSING: f32 = 60.0;
const SEASIDE: f32 = 150.0;
/// Where in its tile a bridge's middle line lies, so that a road of any grade covers two or three whole tiles.
const LINE_IN_TILE: f32 = 0.75;

/// The points of a road from one cell's junction to the next one's.
pub(super) type Step = [Vec2; POINTS_PER_STEP + 1];

pub(super) struct Crossings<'a> {
    survey: &'a Survey,
    /// It is never iterated, so hash order does not matter.
    rivers: HashMap<Cell, Vec<Stretch>>,
}

/// The stretches of river near one place.
struct Waters(Vec<Stretch>);

/// A way over dry land from a junction: its cost, and the point at which it bends, if it does.
type Approach = (f32, Option<Vec2>);

impl<'a> Crossings<'a> {
    pub(super) fn new(atlas: &Atlas, survey: &'a Survey) -> Self {
        let mut rivers = HashMap::<_, Vec<_>>::new();
        let near = atlas.rivers.iter().filter(|river| survey.may_hold(river));
        for stretch in near.flat_map(|river| atlas.stretches_of(river)) {
            rivers.entry(Cell::containing(stretch.from)).or_default().push(stretch);
        }
        Self { survey, rivers }
    }

    fn waters(&self, cells: Area<Cell>) -> Waters {
        Waters(cells.grown(1).iter().filter_map(|cell| self.rivers.get(&cell)).flatten().copied().collect())
    }

    fn seaside_cost(&self, point: Vec2) -> f32 {
        let at = (point - self.survey.area().min.centre()) / CHUNK_SIZE as f32;
        let inland = raster::sample(&self.survey.sea, at).min(raster::sample(&self.survey.lake, at));
        SEASIDE * (1.25 - inland).max(0.0)
    }

    /// Dry ground in a cell by a river, on the bank that saves a road between two points the most crossings.
    pub(super) fn junction(&self, cell: Cell, [before, after]: [Vec2; 2]) -> Option<Vec2> {
        let waters = self.waters(Area::around(cell, 0));
        let cost = |at: Vec2| {
            let leg = |end: Vec2| at.distance(end) + CROSSING * waters.crossings(at, end) as f32;
            leg(before) + leg(after) + 0.3 * at.distance(cell.centre()) + self.seaside_cost(at)
        };
        let dry = lattice(cell.centre(), 5.0, 3).filter(|&at| waters.clearance(at) >= JUNCTION);
        cheapest(dry.map(|at| (cost(at), at))).map(|(_, at)| at)
    }

    /// Moves the inner points of a step that touches a river. It stays as it is if one bridge is not enough.
    pub(super) fn mend(&self, step: &mut Step) {
        let (start, end) = (step[0], step[POINTS_PER_STEP]);
        let waters = self.waters(Area::spanning(Cell::containing(start), Cell::containing(end)));
        if step.windows(2).all(|leg| waters.is_dry(leg[0], leg[1])) {
            return;
        }
        let bends = |from: Vec2| -> Vec<_> {
            let open = lattice(start.midpoint(end), 5.0, 5).filter(|&bend| waters.is_dry(from, bend));
            open.map(|bend| (bend, from.distance(bend) + self.seaside_cost(bend))).collect()
        };
        let (outward, inward) = (bends(start), bends(end));
        let approach = |from: Vec2, bends: &[(Vec2, f32)], to: Vec2| -> Option<Approach> {
            if waters.is_dry(from, to) {
                return Some((from.distance(to), None));
            }
            let mut ways: Vec<_> =
                bends.iter().map(|&(bend, cost)| (cost + bend.distance(to), bend)).collect();
            ways.sort_by(|a, b| a.0.total_cmp(&b.0));
            ways.into_iter().find(|way| waters.is_dry(way.1, to)).map(|(cost, bend)| (cost, Some(bend)))
        };

        let mut best = approach(start, &outward, end).map(|(cost, bend)| (cost, Vec::from_iter(bend)));
        let toll = |[near, far]: [Vec2; 2]| {
            BRIDGING * near.distance(far) + self.seaside_cost(near) + self.seaside_cost(far)
        };
        let least = |ends: [Vec2; 2]| start.distance(ends[0]) + toll(ends) + ends[1].distance(end);
        let mut bridges: Vec<_> = waters.bridges().map(|ends| (least(ends), ends)).collect();
        bridges.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (least, [near, far]) in bridges {
            if best.as_ref().is_some_and(|best| best.0 <= least) {
                break;
            }
            let Some(before) = approach(start, &outward, near) else { continue };
            let Some(after) = approach(end, &inward, far) else { continue };
            let way = [before.1, Some(near), Some(far), after.1].into_iter().flatten().collect();
            let bridged = Some((before.0 + toll([near, far]) + after.0, way));
            best = cheapest(best.into_iter().chain(bridged.filter(|_| before.1.and(after.1).is_none())));
        }
        if let Some((_, inner)) = best {
            *step = padded([&[start], &inner[..], &[end]].concat());
        }
    }
}

impl Waters {
    fn clearance(&self, point: Vec2) -> f32 {
        self.0.iter().map(|river| river.beyond_edge(point)).fold(f32::MAX, f32::min)
    }

    fn crossings(&self, from: Vec2, to: Vec2) -> usize {
        self.0.iter().filter(|river| is_crossed(river, from, to)).count()
    }

    fn is_dry(&self, from: Vec2, to: Vec2) -> bool {
        let road = Stretch { from, to, widths: [2.0 * VERGE; 2], start: 0.0 };
        self.0.iter().all(|river| {
            !is_crossed(river, from, to)
                && river.beyond_edge(from).min(river.beyond_edge(to)) >= VERGE
                && road.beyond_edge(river.from) >= river.widths[0] / 2.0
                && road.beyond_edge(river.to) >= river.widths[1] / 2.0
        })
    }

    /// The two ends of each possible bridge, both ways round.
    fn bridges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let middles = self.0.iter().flat_map(|river| [river.from, river.from.midpoint(river.to)]);
        let spans =
            middles.flat_map(|middle| [Vec2::X, Vec2::Y].map(|axis| (middle.floor() + LINE_IN_TILE, axis)));
        spans
            .filter_map(|(middle, axis)| {
                let end = |way: Vec2| {
                    (1..=LONGEST_HALF)
                        .map(|n| middle + way * n as f32)
                        .find(|&at| self.clearance(at) >= ABUTMENT)
                };
                Some([end(axis)?, end(-axis)?])
            })
            .filter(|&[one, other]| self.crossings(one, other) > 0)
            .flat_map(|[one, other]| [[one, other], [other, one]])
    }
}

fn is_crossed(river: &Stretch, from: Vec2, to: Vec2) -> bool {
    let parts = |[a, b]: [Vec2; 2], points: [Vec2; 2]| {
        let [one, other] = points.map(|point| (b - a).perp_dot(point - a) > 0.0);
        one != other
    };
    parts([from, to], [river.from, river.to]) && parts([river.from, river.to], [from, to])
}

/// Points so many tiles apart, out to so many from a middle one.
fn lattice(middle: Vec2, apart: f32, count: i32) -> impl Iterator<Item = Vec2> {
    Area::around(Tile::default(), count).iter().map(move |step| middle + step.corner() * apart)
}

fn cheapest<T>(choices: impl Iterator<Item = (f32, T)>) -> Option<(f32, T)> {
    choices.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Halves the longest legs until a way has all the points of a step.
fn padded(mut way: Vec<Vec2>) -> Step {
    while way.len() <= POINTS_PER_STEP {
        let lengths = (1..way.len()).map(|leg| (-way[leg - 1].distance(way[leg]), leg));
        let longest = cheapest(lengths).map_or(1, |(_, leg)| leg);
        way.insert(longest, way[longest - 1].midpoint(way[longest]));
    }
    std::array::from_fn(|point| way[point])
}
