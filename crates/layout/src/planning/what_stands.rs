//! Starts a draft from what is already planned on its site, and works out which farms and lanes give way.

use burgage_content::schema::GreatWork;

use super::{
    draft::{Claim, PlanDraft},
    network::tenths,
};
use crate::{
    Lot, LotId, SettlementId, Site, StreetKind,
    mask::Mask,
    plan::{Line, LotState, Standing, WallPart},
    prelude::*,
    stretch::Stretch,
};

/// The ground kept open beside a wall, so that it can always be walked along.
const GLACIS: i32 = 2;
/// The ground kept open round the lots of another settlement.
const BOUNDARY: i32 = 3;

/// A site, and all that is planned on it.
pub(crate) struct Ground<'a> {
    pub site: &'a Site,
    pub content: &'a Content,
    pub own: Standing<'a>,
    /// The one that is added to, or begun.
    pub settlement: SettlementId,
    pub neighbours: Vec<Standing<'a>>,
}

/// What an addition takes from the plan before it.
#[derive(Default)]
pub(crate) struct Clearance {
    pub lots: Vec<LotId>,
    /// Lanes that nothing needs any more.
    pub closed: Vec<u16>,
    /// Lanes that become streets.
    pub adopted: Vec<u16>,
}

impl<'a> Ground<'a> {
    pub(super) fn hub(&self) -> Tile {
        self.own.plan.settlements.get(self.settlement.index()).map_or(self.site.centre, |it| it.centre)
    }

    pub(super) fn line(
        &self,
        work: Option<Id<GreatWork>>,
        tiles: Vec<(Tile, WallPart)>,
        length: u32,
    ) -> Line {
        let wards = self.own.plan.wards.iter().filter(|ward| ward.settlement == self.settlement);
        Line { work, tiles, length, wards_before: wards.filter(|ward| !ward.lots.is_empty()).count() as u16 }
    }

    /// The lots of the settlement that are still there.
    pub(super) fn own_lots(&self) -> impl Iterator<Item = (LotId, &'a Lot)> {
        let wards = self.own.plan.wards.iter().filter(|ward| ward.settlement == self.settlement);
        let ids = wards.flat_map(|ward| ward.lots.clone()).map(LotId);
        ids.filter(|id| self.own.lots[id.index()] != LotState::Gone)
            .map(|id| (id, &self.own.plan.lots[id.index()]))
    }

    /// Gives up the spare lots that are `in_the_way`, and the lanes there that led only to them.
    pub(super) fn clear(&self, in_the_way: impl Fn(Area<Tile>) -> bool) -> Clearance {
        let (plan, mut clearance) = (self.own.plan, Clearance::default());
        let mut is_needed: Vec<_> = plan.stretches.iter().map(|it| it.kind != StreetKind::Lane).collect();
        let mut verges = Vec::new();
        for (id, lot) in self.own_lots() {
            if self.own.lots[id.index()] == LotState::Spare && in_the_way(lot.area) {
                clearance.lots.push(id);
            } else {
                is_needed[usize::from(lot.stretch)] = true;
                verges.extend((lot.zone == Zone::Country).then(|| lot.verge().grown(1)));
            }
        }
        let own = plan.wards.iter().filter(|ward| ward.settlement == self.settlement);
        let own: Vec<_> = own.flat_map(|ward| ward.stretches.clone()).collect();
        let gates =
            plan.lines.iter().flat_map(|line| &line.tiles).filter(|(_, part)| *part == WallPart::Gate);
        let gates: Vec<_> = gates.map(|&(tile, _)| Area::around(tile, 0)).collect();
        for index in own.iter().rev().map(|&index| usize::from(index)) {
            let stretch = &plan.stretches[index];
            let mut fronts = verges.iter().chain(&gates);
            if is_needed[index] || !self.own.is_closed[index] && fronts.any(|&front| stretch.passes(front)) {
                (is_needed[index], is_needed[usize::from(stretch.parent)]) = (true, true);
            }
        }
        let mut is_closed = self.own.is_closed.clone();
        for (index, stretch) in own.into_iter().map(|index| (index, &plan.stretches[usize::from(index)])) {
            let (place, is_here) = (usize::from(index), in_the_way(stretch.bounds()));
            if is_closed[place] || stretch.kind != StreetKind::Lane {
                continue;
            } else if !is_needed[place] && (is_here || is_closed[usize::from(stretch.parent)]) {
                is_closed[place] = true;
                clearance.closed.push(index);
            } else if is_here {
                clearance.adopted.push(index);
            }
        }
        clearance
    }

    pub(super) fn draft(&self, clearance: &Clearance) -> PlanDraft<'a> {
        let (plan, mut draft) = (self.own.plan, PlanDraft::new(self.site, self.content));
        draft.hub = self.hub();
        draft.old.stretch_count = plan.stretches.len() as u16;
        draft.old.lot_count = plan.lots.len() as u16;
        draft.old.line_count = plan.lines.len() as u8;
        self.trace_streets(&mut draft, &self.own, Some(clearance));
        self.neighbours.iter().for_each(|other| self.trace_streets(&mut draft, other, None));
        self.trace_lots(&mut draft, &self.own, Some(clearance));
        self.neighbours.iter().for_each(|other| self.trace_lots(&mut draft, other, None));
        self.neighbours.iter().chain([&self.own]).for_each(|it| trace_lines(&mut draft, it));
        draft
    }

    /// Only the town's own plan comes with a clearance.
    fn trace_streets(&self, draft: &mut PlanDraft, from: &Standing, clearance: Option<&Clearance>) {
        let (plan, area) = (from.plan, draft.area());
        let mut walks = vec![0; plan.stretches.len()];
        for (index, stretch) in plan.stretches.iter().enumerate().filter(|_| clearance.is_some()) {
            let parent = usize::from(stretch.parent);
            walks[index] =
                if parent == index { 0 } else { walks[parent] + tenths(&plan.stretches[parent], stretch) };
        }
        for ward in plan.wards_in(area) {
            let own = clearance.filter(|_| ward.settlement == self.settlement);
            for index in ward.stretches.clone() {
                let mut stretch = plan.stretches[usize::from(index)];
                let is_closed =
                    from.is_closed[usize::from(index)] || own.is_some_and(|it| it.closed.contains(&index));
                if is_closed || !stretch.bounds().overlaps(area) {
                    continue;
                }
                let wet: Vec<_> = stretch.spine().filter(|&tile| draft.water.has(tile)).collect();
                draft.old.bridges.extend(wet);
                match own {
                    Some(clearance) => {
                        if clearance.adopted.contains(&index) {
                            stretch = stretch.adopted();
                        }
                        draft.add(stretch);
                        draft.old.stretches.push((index, walks[usize::from(index)]));
                    }
                    None => keep_open(draft, &stretch),
                }
            }
        }
        for &tile in from.byways.iter().filter(|&&tile| area.contains(tile)) {
            draft.seize(tile, Claim::Street);
            draft.old.bridges.push(tile);
        }
    }

    fn trace_lots(&self, draft: &mut PlanDraft, from: &Standing, clearance: Option<&Clearance>) {
        let (plan, area) = (from.plan, draft.area());
        let is_cleared = |id: &LotId| clearance.is_some_and(|it| it.lots.contains(id));
        let mut open = Vec::new();
        for ward in plan.wards_in(area) {
            let is_own = clearance.is_some() && ward.settlement == self.settlement;
            for (id, lot) in ward.lots.clone().map(|id| (LotId(id), &plan.lots[usize::from(id)])) {
                if from.lots[id.index()] == LotState::Gone
                    || !lot.area.grown(BOUNDARY).overlaps(area)
                    || is_cleared(&id)
                {
                    continue;
                }
                draft.occupy(lot.area, lot.stands_alone || !is_own);
                let margin = if is_own { i32::from(lot.stands_alone) } else { BOUNDARY };
                open.push(lot.verge());
                open.extend((margin > 0).then(|| lot.area.grown(margin)));
                draft.old.lots.push((clearance.map(|_| id), lot.clone()));
            }
        }
        for thicket in plan.thickets.iter().filter(|it| !it.closure.lots().iter().any(is_cleared)) {
            let bounds = Area::bounding(thicket.tiles.iter().copied()).filter(|bounds| bounds.overlaps(area));
            let Some(bounds) = bounds else { continue };
            thicket.tiles.iter().for_each(|&tile| draft.occupy(Area::around(tile, 0), true));
            draft.old.blocked.extend(&thicket.tiles);
            draft.old.thickets.push(bounds);
        }
        open.into_iter().flat_map(Area::iter).for_each(|tile| draft.reserve(tile, Claim::Apron));
    }
}

/// Another settlement's street can be crossed, but no lot may cover it or front it.
fn keep_open(draft: &mut PlanDraft, stretch: &Stretch) {
    let mut tiles = Vec::new();
    stretch.for_each_tile(|tile| draft.water.has(tile), |tile| tiles.push(tile));
    tiles.into_iter().for_each(|tile| draft.seize(tile, Claim::Street));
}

fn trace_lines(draft: &mut PlanDraft, from: &Standing) {
    let near = draft.area().grown(GLACIS);
    let mut breaches = Mask::empty(near);
    from.byways.iter().for_each(|&way| breaches.fill(Area::around(way, 1)));
    for (line, &is_razed) in from.plan.lines.iter().zip(&from.is_razed) {
        let tiles = || line.tiles.iter().copied().filter(|&(tile, _)| near.contains(tile));

        let blocks = |&(tile, part): &(Tile, WallPart)| {
            !is_razed && line.blocks(part, draft.content) && !breaches.has(tile)
        };
        let (blocked, open): (Vec<_>, Vec<_>) = tiles().partition(blocks);
        for &(tile, _) in &blocked {
            draft.seize(tile, Claim::Rampart);
            draft.masonry.insert(tile);
            draft.old.blocked.push(tile);
        }
        let margin = if line.work.is_none() { GLACIS + 1 } else { 1 };
        let gateways = open.iter().flat_map(|&(tile, _)| Area::around(tile, margin).iter());
        gateways.for_each(|tile| draft.reserve(tile, Claim::Apron));
        let glacis = blocked.iter().flat_map(|&(tile, _)| Area::around(tile, GLACIS).iter());
        glacis.for_each(|tile| {
            draft.reserve(tile, if line.work.is_none() { Claim::Rampart } else { Claim::Apron })
        });
    }
}
