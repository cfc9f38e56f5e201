//! Traces evenly spaced highways along and across the slope, with their bridges and gates.

use burgage_grid::{Area, Coord, Dir, Tile, Vec2};
use rand::RngExt;

use super::{
    Quarter,
    bearings::Bearings,
    draft::{Claim, Draft},
    outline::Outline,
    wall::Circuit,
};
use crate::{
    Ground, StreetKind,
    stretch::{Stretch, line},
};

const STEP: f32 = 6.0;
const MOST_STEPS: usize = 60;
/// A branch shorter than this is not worth laying.
const FEWEST_STEPS: usize = 3;
/// Spokes are left to crowd each other this near the centre.
const HUB: f32 = 30.0;
const LONGEST_BRIDGE: i32 = 20;
const BRIDGES_APART: f32 = 30.0;
/// How far a highway will go out of its way for a bridge.
const NEAR_BANK: i32 = 14;
const GATES_APART: f32 = 75.0;
/// From the street inside the wall to the open country.
const GATEWAY: f32 = 11.0;
const LANES_APART: f32 = 38.0;
/// Half the side of the least open ground that earns a gate of its own.
const FARMLAND: i32 = 8;

/// A point on a highway.
#[derive(Clone, Copy)]
struct Mark {
    at: Vec2,
    heading: Vec2,
    /// Whether another highway may start here.
    branches: bool,
}

pub(super) struct Highways<'a> {
    bearings: &'a Bearings,
    outline: &'a Outline,
    circuit: &'a Circuit,
    marks: Vec<Mark>,
    gates: Vec<Tile>,
    bridges: Vec<Tile>,
}

/// A highway being traced.
struct Course {
    points: Vec<Vec2>,
    gate: Option<Tile>,
    bridges: Vec<Tile>,
}

impl<'a> Highways<'a> {
    pub(super) fn new(bearings: &'a Bearings, outline: &'a Outline, circuit: &'a Circuit) -> Self {
        Self { bearings, outline, circuit, marks: Vec::new(), gates: Vec::new(), bridges: Vec::new() }
    }

    pub(super) fn gates(&self) -> &[Tile] {
        &self.gates
    }

    /// Takes note of streets that are already laid, to keep clear of them and to branch from them.
    pub(super) fn follow(&mut self, stretches: &[Stretch]) {
        for stretch in stretches {
            self.mark(stretch.from.centre(), stretch.to.centre(), true);
            let is_new = self.gates.iter().all(|gate| gate.distance(stretch.to) > 12.0);
            if self.outline.encloses(stretch.from) != self.outline.encloses(stretch.to) && is_new {
                self.gates.push(stretch.to);
            }
        }
    }

    /// Leaves the centre in each of the four directions that no road has taken.
    pub(super) fn radiate(&mut self, draft: &mut Draft) {
        let (centre, grain) = (draft.site.centre.centre(), self.bearings.grain());
        let bridges =
            draft.stretches.iter().filter(|stretch| stretch.spine().any(|tile| draft.water.has(tile)));
        self.bridges.extend(bridges.map(|stretch| stretch.from));
        for heading in [grain.perp(), -grain.perp(), grain, -grain] {
            let ahead = centre + heading * HUB;
            if self.marks.iter().all(|mark| mark.at.distance(ahead) > HUB * 0.55) {
                let course = self.trace(draft, centre, heading, 20.0, &|_| true);
                self.lay(draft, course, StreetKind::Highway);
            }
        }
        for stretch in &self.circuit.street {
            self.mark(stretch.from.centre(), stretch.to.centre(), false);
        }
    }

    /// Carries highways over any river inside the wall, whichever planner has the far bank.
    pub(super) fn cross(&mut self, draft: &mut Draft) {
        let outline = self.outline;
        for Mark { at, heading, .. } in self.marks.clone().into_iter().filter(|mark| mark.branches) {
            let tile = Tile::containing(at);
            if !outline.encloses(tile)
                || draft.water.has(tile)
                || draft.water.is_clear(Area::around(tile, NEAR_BANK))
            {
                continue;
            }
            for heading in [heading.perp(), -heading.perp()] {
                let course = self.trace(draft, at, heading, BRIDGES_APART, &|tile| outline.encloses(tile));
                let is_prompt =
                    course.bridges.first().is_some_and(|bridge| bridge.steps_to(tile) <= NEAR_BANK);
                if is_prompt && course.points.len() > FEWEST_STEPS {
                    self.lay(draft, course, StreetKind::Highway);
                }
            }
        }
    }

    /// Adds highways inside the wall until no more fit at the culture's spacing.
    pub(super) fn branch(&mut self, draft: &mut Draft, quarter: Quarter) {
        let spacing = draft.stream("highways").random_range(draft.style.highways.numbers()) as f32;
        let outline = self.outline;
        self.spread(draft, 0, spacing, StreetKind::Highway, &|tile| {
            outline.encloses(tile) && quarter.has(tile)
        });
    }

    /// Branches lanes off the highways outside the wall, and opens a gate to any farmland that they miss.
    pub(super) fn lay_lanes(&mut self, draft: &mut Draft) {
        let (outline, circuit) = (self.outline, self.circuit);
        let is_outside = &|tile| !outline.encloses(tile);
        self.spread(draft, 0, LANES_APART, StreetKind::Lane, is_outside);
        for foot in circuit.street.iter().map(|stretch| stretch.to) {
            let outward = outline.outward(foot.centre());
            let land = foot.centre() + outward * (GATEWAY + FARMLAND as f32);
            let serves = |mark: &Mark| {
                let tile = Tile::containing(mark.at);
                mark.at.distance(land) < LANES_APART
                    && line(tile, Tile::containing(land))
                        .all(|tile| is_outside(tile) && !draft.water.has(tile))
            };
            if draft.spine(foot).is_some()
                && draft.taken.is_clear(Area::around(Tile::containing(land), FARMLAND))
                && !self.marks.iter().any(serves)
                && let Some(beyond) = self.gateway(draft, foot, outward)
            {
                let (mut course, first) =
                    (self.trace(draft, beyond, outward, LANES_APART, is_outside), self.marks.len());
                course.points.insert(0, foot.centre());
                self.lay(draft, course, StreetKind::Lane);
                self.spread(draft, first, LANES_APART, StreetKind::Lane, is_outside);
            }
        }
    }

    /// Tries both sides of every mark from one on, the new ones included.
    fn spread(
        &mut self,
        draft: &mut Draft,
        mut next: usize,
        spacing: f32,
        kind: StreetKind,
        allows: &dyn Fn(Tile) -> bool,
    ) {
        while let Some(&Mark { at, heading, branches }) = self.marks.get(next) {
            next += 1;
            let tile = Tile::containing(at);
            if !branches || !allows(tile) || draft.water.has(tile) {
                continue;
            }
            for side in [heading.perp(), -heading.perp()] {
                let heading = self.bearings.follow(at, side);
                if self.abreast(at + heading * 2.0 * STEP, heading, spacing * 0.9).is_none() {
                    let course = self.trace(draft, at, heading, spacing, allows);
                    if course.points.len() > FEWEST_STEPS {
                        self.lay(draft, course, kind);
                    }
                }
            }
        }
    }

    /// The nearest highway that runs alongside a point. The wall may come nearer than the others.
    fn abreast(&self, at: Vec2, heading: Vec2, within: f32) -> Option<Mark> {
        let runs_alongside = |mark: &&Mark| {
            let offset = mark.at - at;
            heading.dot(offset).abs() < STEP
                && heading.perp_dot(offset).abs()
                    < if mark.branches { within } else { (within * 0.6).max(12.0) }
                && heading.dot(mark.heading).abs() > 0.8
        };
        self.marks.iter().filter(runs_alongside).min_by_key(|mark| mark.at.distance(at) as i32).copied()
    }

    fn trace(
        &self,
        draft: &Draft,
        start: Vec2,
        mut heading: Vec2,
        spacing: f32,
        allows: &dyn Fn(Tile) -> bool,
    ) -> Course {
        let mut course = Course { points: vec![start], gate: None, bridges: Vec::new() };
        let mut at = start;
        for _ in 0..MOST_STEPS {
            heading = self.bearings.follow(at + heading * STEP / 2.0, heading);
            let mut next = at + heading * STEP;
            let (from, to) = (Tile::containing(at), Tile::containing(next));
            let is_inside = self.outline.encloses(from);
            let has_come_round =
                course.points.iter().rev().skip(4).any(|point| point.distance(next) < 2.0 * STEP);
            if has_come_round || !draft.area().grown(-4).contains(to) {
                break;
            }
            if let Some(shore) = line(from, to)
                .chain(line(to, Tile::containing(next + heading * 2.0)))
                .find(|&tile| draft.water.has(tile))
            {
                let bank = shore.centre() - heading * 2.5;
                let is_dry = |to: Vec2| {
                    line(from, Tile::containing(to)).all(|tile| {
                        matches!(draft.claim(tile), Claim::Free | Claim::Street) && !draft.water.has(tile)
                    })
                };
                if (bank - at).dot(heading) > 1.0 && is_dry(bank) {
                    at = bank;
                    course.points.push(at);
                }
                let Some(far) = self.bridge(draft, Tile::containing(at), heading, &course) else { break };
                course.bridges.push(Tile::containing(at));
                next = far.centre();
            } else if let Some(foot) = line(from, to).find(|&tile| self.circuit.street_spine.has(tile)) {
                course.points.push(foot.centre());
                let is_wanted = is_inside && self.gates.iter().all(|gate| gate.distance(foot) >= GATES_APART);
                let Some(beyond) = self.gateway(draft, foot, heading).filter(|_| is_wanted) else { break };
                course.gate = Some(foot);
                (next, heading) = (beyond, (beyond - foot.centre()).normalize());
            } else if !is_inside
                && line(from, Tile::containing(next + heading * 3.0))
                    .any(|tile| draft.claim(tile) == Claim::Rampart)
                || course.gate.is_none() && !allows(to)
            {
                break;
            } else if let Some(mark) = self.abreast(next, heading, spacing * 0.5).filter(|_| {
                next.distance(draft.site.centre.centre()) > HUB || start != draft.site.centre.centre()
            }) {
                let is_open = |tile: Tile| draft.claim(tile) != Claim::Rampart && !draft.water.has(tile);
                if mark.branches
                    && mark.at.distance(next) < 1.5 * STEP
                    && line(from, Tile::containing(mark.at)).all(is_open)
                {
                    course.points.push(mark.at);
                }
                break;
            }
            at = next;
            course.points.push(at);
        }
        course
    }

    /// The far end of a bridge over a river, which runs by the compass if it can.
    fn bridge(&self, draft: &Draft, bank: Tile, heading: Vec2, course: &Course) -> Option<Tile> {
        let apart = if self.outline.encloses(bank) { BRIDGES_APART } else { 3.0 * BRIDGES_APART };
        if self.bridges.iter().chain(&course.bridges).any(|bridge| bridge.distance(bank) < apart) {
            return None;
        }
        let cross = |dir: Dir| {
            let (dx, dy) = dir.offset();
            let span = (1..=LONGEST_BRIDGE).map(|n| bank.offset(n * dx, n * dy));
            let may_cross = |&tile: &Tile| {
                !matches!(draft.site.ground.get(tile), None | Some(Ground::Sea | Ground::Lake))
                    && self.outline.encloses(tile) == self.outline.encloses(bank)
                    && draft.claim(tile) != Claim::Rampart
            };
            let mut beyond = span.take_while(may_cross).skip_while(|&tile| !draft.water.has(tile));
            beyond.find(|&tile| draft.water.is_clear(Area::around(tile, 2)))
        };
        let is_ahead = |dir: &Dir| heading.dot(Tile::default().step(*dir).corner()) > 0.55;
        Dir::CARDINAL.into_iter().filter(is_ahead).filter_map(cross).min_by_key(|far| far.steps_to(bank))
    }

    /// Where a way through the wall comes out, if a gate fits here.
    fn gateway(&self, draft: &Draft, foot: Tile, heading: Vec2) -> Option<Vec2> {
        let outward = self.outline.outward(foot.centre());
        let beyond = foot.centre() + outward * GATEWAY;
        let is_clear = draft.water.is_clear(Area::spanning(foot, Tile::containing(beyond)).grown(3))
            && draft.claim(Tile::containing(beyond)) == Claim::Free;
        (is_clear && outward.dot(heading) > 0.6).then_some(beyond)
    }

    fn lay(&mut self, draft: &mut Draft, course: Course, kind: StreetKind) {
        for pair in course.points.windows(2) {
            let (from, to) = (Tile::containing(pair[0]), Tile::containing(pair[1]));
            // A highway that leads to no other town dwindles into the fields.
            let has_dwindled =
                !self.outline.encloses(from) && course.gate.is_some_and(|gate| gate.distance(from) > 45.0);
            match if has_dwindled { StreetKind::Lane } else { kind } {
                StreetKind::Lane => draft.lay(from, to, StreetKind::Lane, 2),
                kind if line(from, to).any(|tile| draft.water.has(tile)) => {
                    _ = draft.add(Stretch::new(from, to, kind, 3))
                }
                // Houses step along a slanting street, and their verges make up its width.
                kind if Stretch::new(from, to, kind, 2).is_slanting() => draft.lay(from, to, kind, 2),
                kind => draft.lay(from, to, kind, 3),
            }
            self.mark(pair[0], pair[1], true);
        }
        self.gates.extend(course.gate);
        self.bridges.extend(course.bridges);
    }

    fn mark(&mut self, from: Vec2, at: Vec2, branches: bool) {
        self.marks.extend((at - from).try_normalize().map(|heading| Mark { at, heading, branches }));
    }
}
