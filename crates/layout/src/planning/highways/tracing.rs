//! Traces one highway along or across the slope, with its bridges and its gate.

use super::{BRIDGES_APART, Course, GATEWAY, HUB, Highways, Mark, STEP};
use crate::{
    SiteTile,
    planning::draft::{Claim, PlanDraft},
    prelude::*,
    stretch::line,
};

const MOST_STEPS: usize = 60;
const LONGEST_BRIDGE: i32 = 20;
/// From a lot to the middle of a highway that passes it.
const LOT_MARGIN: i32 = 2;
const GATES_APART: f32 = 75.0;

impl Highways<'_> {
    /// The nearest highway that runs alongside a point.
    pub(super) fn abreast(&self, at: Vec2, heading: Vec2, within: f32) -> Option<Mark> {
        self.alongside(at, heading, within).min_by_key(|mark| mark.at.distance(at) as i32).copied()
    }

    /// The marks that run parallel to a heading, near a point. The street inside the wall has to be nearer to count.
    pub(super) fn alongside(&self, at: Vec2, heading: Vec2, within: f32) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(move |mark| {
            let offset = mark.at - at;
            heading.dot(offset).abs() < STEP
                && heading.perp_dot(offset).abs()
                    < if mark.branches { within } else { (within * 0.6).max(12.0) }
                && heading.dot(mark.heading).abs() > 0.8
        })
    }

    pub(super) fn trace(
        &self,
        draft: &PlanDraft,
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
            let is_inside = self.is_walled(from);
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
            } else if let Some(foot) =
                line(from, to).find(|&tile| self.wall.is_some_and(|(_, it)| it.street_spine.has(tile)))
            {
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
        // It ends before the first lot in its way.
        let is_blocked = |leg: &[Vec2]| {
            let (from, to) = (Tile::containing(leg[0]), Tile::containing(leg[1]));
            let lots = draft.obstacles().map(|lot| lot.grown(LOT_MARGIN));
            let mut near = lots.filter(|lot| lot.overlaps(Area::spanning(from, to)));
            // It may still leave the street that a lot fronts.
            let margin = |tile: Tile| -i32::from(draft.claim(tile) == Claim::Street);
            draft.masonry.has_any(line(from, to))
                || near.any(|lot| line(from, to).any(|tile| lot.grown(margin(tile)).contains(tile)))
        };
        if let Some(leg) = course.points.windows(2).position(is_blocked) {
            let kept = &course.points[..leg];
            let is_kept = |tile: &Tile| kept.iter().any(|&point| Tile::containing(point) == *tile);
            course.gate = course.gate.filter(is_kept);
            course.bridges.retain(is_kept);
            course.points.truncate(leg + 1);
        }
        course
    }

    /// The far end of a bridge over a river. It is axis-aligned if it can be.
    fn bridge(&self, draft: &PlanDraft, bank: Tile, heading: Vec2, course: &Course) -> Option<Tile> {
        let apart =
            if self.wall.is_none() || self.is_walled(bank) { BRIDGES_APART } else { 3.0 * BRIDGES_APART };
        if self.bridges.iter().chain(&course.bridges).any(|bridge| bridge.distance(bank) < apart) {
            return None;
        }
        let cross = |dir: Dir| {
            let span = (1..=LONGEST_BRIDGE).map(|n| bank.ahead(dir, n));
            let may_cross = |&tile: &Tile| {
                !matches!(draft.site.ground.get(tile), None | Some(SiteTile::Sea | SiteTile::Lake))
                    && self.is_walled(tile) == self.is_walled(bank)
                    && draft.claim(tile) != Claim::Rampart
            };
            let mut beyond = span.take_while(may_cross).skip_while(|&tile| !draft.water.has(tile));
            beyond.find(|&tile| draft.water.is_clear(Area::around(tile, 2)))
        };
        let is_ahead = |dir: &Dir| heading.dot(Tile::default().step(*dir).corner()) > 0.55;
        Dir::CARDINAL.into_iter().filter(is_ahead).filter_map(cross).min_by_key(|far| far.steps_to(bank))
    }

    /// Where a way through the wall comes out, if a gate fits here.
    pub(super) fn gateway(&self, draft: &PlanDraft, foot: Tile, heading: Vec2) -> Option<Vec2> {
        let outward = self.wall?.0.outward(foot.centre());
        let beyond = foot.centre() + outward * GATEWAY;
        let is_clear = draft.water.is_clear(Area::spanning(foot, Tile::containing(beyond)).grown(3))
            && draft.claim(Tile::containing(beyond)) == Claim::Free;
        (is_clear && outward.dot(heading) > 0.6).then_some(beyond)
    }
}
