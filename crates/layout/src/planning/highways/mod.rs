//! Spreads evenly spaced highways through a town, and lanes through its fields.

mod tracing;

use super::{Quarter, directions::Bearings, draft::PlanDraft, outline::Outline, wall::Circuit};
use crate::{
    StreetKind,
    prelude::*,
    stretch::{Stretch, line},
};

const STEP: f32 = 6.0;
/// A branch shorter than this is not worth laying.
const FEWEST_STEPS: usize = 3;
/// Within this distance of the centre, highways need not keep apart.
const HUB: f32 = 30.0;
const BRIDGES_APART: f32 = 30.0;
/// How far a highway will go out of its way for a bridge.
const NEAR_BANK: i32 = 14;
/// From the street inside the wall to the open country.
const GATEWAY: f32 = 11.0;
const LANES_APART: f32 = 38.0;
/// Open ground gets a gate of its own if it holds a square of twice this side.
const FARMLAND: i32 = 8;

#[derive(Clone, Copy)]
struct Mark {
    at: Vec2,
    heading: Vec2,
    /// Whether another highway may start here.
    branches: bool,
}

pub(super) struct Highways<'a> {
    bearings: &'a Bearings,
    /// A later ward has none of its own.
    wall: Option<(&'a Outline, &'a Circuit)>,
    marks: Vec<Mark>,
    gates: Vec<Tile>,
    bridges: Vec<Tile>,
}

struct Course {
    points: Vec<Vec2>,
    gate: Option<Tile>,
    bridges: Vec<Tile>,
}

impl<'a> Highways<'a> {
    pub(super) fn new(bearings: &'a Bearings, wall: Option<(&'a Outline, &'a Circuit)>) -> Self {
        Self { bearings, wall, marks: Vec::new(), gates: Vec::new(), bridges: Vec::new() }
    }

    fn is_walled(&self, tile: Tile) -> bool {
        self.wall.is_some_and(|(outline, _)| outline.encloses(tile))
    }

    pub(super) fn gates(&self) -> &[Tile] {
        &self.gates
    }

    /// Records streets that are already laid, so that new highways avoid them and branch from them.
    pub(super) fn follow(&mut self, stretches: &[Stretch]) {
        for stretch in stretches {
            self.mark(stretch.from.centre(), stretch.to.centre(), true);
            let is_new = self.gates.iter().all(|gate| gate.distance(stretch.to) > 12.0);
            if self.is_walled(stretch.from) != self.is_walled(stretch.to) && is_new {
                self.gates.push(stretch.to);
            }
        }
    }

    /// Starts a highway from the centre in each of the four directions that has no road.
    pub(super) fn radiate(&mut self, draft: &mut PlanDraft, allows: &dyn Fn(Tile) -> bool) {
        let (centre, grain) = (draft.site.centre.centre(), self.bearings.grain());
        let bridges = draft.stretches.iter().filter(|stretch| draft.water.has_any(stretch.spine()));
        self.bridges.extend(bridges.map(|stretch| stretch.from));
        for heading in [grain.perp(), -grain.perp(), grain, -grain] {
            let ahead = centre + heading * HUB;
            if self.marks.iter().all(|mark| mark.at.distance(ahead) > HUB * 0.55) {
                let course = self.trace(draft, centre, heading, 20.0, allows);
                self.lay(draft, course, StreetKind::Highway);
            }
        }
        for stretch in self.wall.iter().flat_map(|(_, circuit)| &circuit.street).collect::<Vec<_>>() {
            self.mark(stretch.from.centre(), stretch.to.centre(), false);
        }
    }

    /// Carries highways over any river inside the wall, whichever planner has the far bank.
    pub(super) fn cross(&mut self, draft: &mut PlanDraft) {
        let Some((outline, _)) = self.wall else { return };
        for Mark { at, heading, .. } in self.marks.clone().into_iter().filter(|mark| mark.branches) {
            let tile = Tile::containing(at);
            let is_by_water =
                || !draft.water.has(tile) && !draft.water.is_clear(Area::around(tile, NEAR_BANK));
            if !(outline.encloses(tile) && is_by_water()) {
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

    /// Adds highways to a quarter until no more fit at the culture's spacing.
    pub(super) fn branch(&mut self, draft: &mut PlanDraft, quarter: Quarter) {
        let spacing = draft.stream("highways").random_range(draft.style.highways.numbers()) as f32;
        let wall = self.wall;
        let allows = |tile: Tile| wall.is_none_or(|(outline, _)| outline.encloses(tile)) && quarter.has(tile);
        self.spread(draft, 0, spacing, StreetKind::Highway, &allows);
    }

    /// Branches lanes off the highways outside the wall, and opens a gate to any farmland that they miss.
    pub(super) fn lay_lanes(&mut self, draft: &mut PlanDraft) {
        let Some((outline, circuit)) = self.wall else { return };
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
        draft: &mut PlanDraft,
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
                if self.alongside(at + heading * 2.0 * STEP, heading, spacing * 0.9).next().is_none() {
                    let course = self.trace(draft, at, heading, spacing, allows);
                    if course.points.len() > FEWEST_STEPS {
                        self.lay(draft, course, kind);
                    }
                }
            }
        }
    }

    fn lay(&mut self, draft: &mut PlanDraft, course: Course, kind: StreetKind) {
        for pair in course.points.windows(2) {
            let (from, to) = (Tile::containing(pair[0]), Tile::containing(pair[1]));
            // Far beyond its gate, a highway that leads to no other town becomes a lane.
            let has_dwindled =
                !self.is_walled(from) && course.gate.is_some_and(|gate| gate.distance(from) > 45.0);
            match if has_dwindled { StreetKind::Lane } else { kind } {
                StreetKind::Lane => draft.lay(from, to, StreetKind::Lane, 2),
                kind if draft.water.has_any(line(from, to)) => _ = draft.add(Stretch::new(from, to, kind, 3)),
                // A slanting street is laid narrower, as the verges of its staggered houses widen it.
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
