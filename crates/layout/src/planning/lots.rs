//! Lines the streets with terraces of lots, and the lanes with fields.

use burgage_content::schema::{DistrictKind, LONGEST_LOT};

use super::{
    Extent,
    districts::Districts,
    draft::{Claim, PlanDraft},
    frontage::Berth,
};
use crate::{StreetKind, lot::Frame, prelude::*};

/// The smallest lot in a row, and the smallest field.
const LEAST_LOT: (i32, i32) = (5, 5);
const LEAST_FIELD: (i32, i32) = (9, 9);
const GREAT_FRONTAGE: std::ops::RangeInclusive<i32> = 9..=12;
const GREAT_DEPTH: i32 = 9;
/// The share of lots on a quay that are kept for trades which need the water.
const SHORE_LOTS: f32 = 0.35;
/// How much wider than planned a lot may grow, to use up a gap.
const WIDENING: i32 = 3;
/// How much deeper than its district allows a lot may grow, where the ground would go to waste.
const LONG_GARDEN: i32 = 5;
/// How far out farms lie on a dry site, as a share of the width of the grounds, and how much more in places.
const FARMED: f32 = 0.46;
const RAGGEDNESS: f32 = 0.26;
/// The widest verge that is worth leaving for the sake of a wider lot.
const SNUG_VERGE: i32 = 3;

struct Surveyor<'a, 'b> {
    draft: &'a mut PlanDraft<'b>,
    districts: &'a Districts,
    rng: Stream,
    is_country: bool,
    /// The radius of the farmland, which grows where water takes some of it.
    farmed: f32,
}

pub(super) fn line_streets(draft: &mut PlanDraft, districts: &Districts, extent: Extent) {
    // Larger streets come first, so their lots get the corners.
    let mut order: Vec<_> = (0..draft.stretches.len()).collect();
    order.retain(|&index| draft.stretches[index].kind != StreetKind::Pier);
    order.sort_by_key(|&index| draft.stretches[index].kind);
    let rng = draft.stream("lots");
    let farmed = if extent == Extent::FarmsOnly {
        f32::MAX / 2.0
    } else {
        FARMED * draft.area().width as f32 / draft.dryness().sqrt()
    };
    let mut surveyor = Surveyor { draft, districts, rng, is_country: false, farmed };
    for is_country in [false, true]
        .into_iter()
        .filter(|&it| extent != if it { Extent::DistrictsOnly } else { Extent::FarmsOnly })
    {
        surveyor.is_country = is_country;
        let first = surveyor.draft.lots.len();
        surveyor.line(&order, false);
        // In town, smaller lots then fill the gaps.
        if !is_country {
            surveyor.line(&order, true);
        }
        surveyor.enlarge(first);
    }
}

impl Surveyor<'_, '_> {
    fn line(&mut self, order: &[usize], is_scraps: bool) {
        for &index in order {
            let stretch = self.draft.stretches[index];
            if [stretch.from, stretch.to].iter().all(|&end| self.districts.is_country(end) != self.is_country)
            {
                continue;
            }
            for (origin, facing) in self.draft.kerbs(index) {
                let kerb = Frame { origin, facing, frontage: 1, depth: 1 };
                if !self.draft.taken.is_clear(kerb.area(0, 0, 1, LEAST_LOT.1)) {
                    continue;
                }
                let Some(first) = self.next_to(kerb, true, is_scraps) else { continue };
                for is_onward in [true, false] {
                    let mut last = first;
                    while let Some(next) = self.next_to(last, is_onward, is_scraps) {
                        last = next;
                    }
                }
            }
        }
    }

    /// Adds a lot beside another: sharing its wall in town, and with a strip between in the country.
    fn next_to(&mut self, last: Frame, is_onward: bool, is_scraps: bool) -> Option<Frame> {
        let step = if self.is_country && last.frontage > 1 { 1 } else { -1 };
        let beside = last.tile(if is_onward { last.frontage + 2 } else { -3 }, 3);
        if self.districts.is_country(beside) != self.is_country || self.is_country && self.is_remote(beside) {
            return None;
        }
        let kind = self.districts.kind_at(self.draft.content, beside);
        let least = if self.is_country { LEAST_FIELD } else { LEAST_LOT };
        let elbow_room = if self.is_country { 0 } else { self.draft.style.elbow_room.get() };
        let depth = kind.depth.least.get();
        let usual = (self.rng.random_range(kind.frontage.numbers()) + elbow_room, depth);
        let great = (self.rng.random::<f32>() < kind.great_lots.get())
            .then(|| (self.rng.random_range(GREAT_FRONTAGE), depth.max(GREAT_DEPTH)));
        let sizes =
            if is_scraps { [None, None, Some(least)] } else { [great, Some(usual), Some((least.0, depth))] };
        let mut berths = sizes.into_iter().flatten().filter_map(|(frontage, depth)| {
            let along = if is_onward { last.frontage + step } else { -frontage - step };
            let wanted = Frame { origin: last.tile(along, 0), facing: last.facing, frontage, depth };
            self.draft.berth(wanted, self.is_country)
        });
        // On a slanting street a wide front leaves a wide verge, so a narrower lot is better.
        let first = berths.next()?;
        let is_snug = |berth: &Berth| self.is_country || i32::from(berth.setback) <= SNUG_VERGE;
        let is_great = first.frame.frontage >= *GREAT_FRONTAGE.start();
        let berth = if is_great || is_snug(&first) { first } else { berths.next().unwrap_or(first) };
        let zone = self.zone(berth, kind);
        self.draft.add_lot(berth, zone, self.districts.at(beside));
        Some(berth.frame)
    }

    /// Farms stop at a ragged ring, or they would show the square edge of the grounds.
    fn is_remote(&self, tile: Tile) -> bool {
        let luck = self.draft.site.seed.at(tile.cell()).unit();
        tile.distance(self.draft.area().centre()) > self.farmed * (1.0 + RAGGEDNESS * luck)
    }

    fn zone(&mut self, berth: Berth, kind: &DistrictKind) -> Zone {
        let luck = self.rng.random::<f32>();
        match self.draft.stretches[usize::from(berth.stretch)].kind {
            _ if self.is_country => Zone::Country,
            StreetKind::Quay if luck < SHORE_LOTS || berth.frame.frontage >= 8 => Zone::Shore,
            StreetKind::Square | StreetKind::Quay => Zone::Street,
            _ if luck < kind.homes.get() && berth.frame.frontage < *GREAT_FRONTAGE.start() => Zone::Homes,
            _ => Zone::Street,
        }
    }

    /// Grows the lots into the free ground behind and beside them, a row each in turn.
    fn enlarge(&mut self, first: usize) {
        self.deepen_all(first, 0);
        for _ in 0..WIDENING {
            for index in first..self.draft.lots.len() {
                _ = self.widen(index, true) || self.widen(index, false);
            }
        }
        self.deepen_all(first, LONG_GARDEN);
    }

    fn deepen_all(&mut self, first: usize, extra: i32) {
        let mut growing: Vec<_> = (first..self.draft.lots.len()).collect();
        while !growing.is_empty() {
            growing.retain(|&index| self.deepen(index, extra));
        }
    }

    fn deepen(&mut self, index: usize, extra: i32) -> bool {
        let lot = &self.draft.lots[index];
        let (frame, kind) = (lot.frame(), &self.draft.content.districts[self.districts.kind(lot.district)]);
        let balk = frame.area(-1, frame.depth + 1, frame.frontage + 2, 1);
        frame.depth < (kind.depth.most.get() + extra).min(LONGEST_LOT)
            && (!self.is_country || self.draft.solid.is_clear(balk))
            && self.annex(index, frame.area(0, frame.depth, frame.frontage, 1))
    }

    fn widen(&mut self, index: usize, is_onward: bool) -> bool {
        let frame = self.draft.lots[index].frame();
        let (edge, outward) = if is_onward { (frame.frontage - 1, 1) } else { (0, -1) };
        let (balk, verge) = (frame.area(edge + 2 * outward, -1, 1, frame.depth + 2), frame.tile(edge, -1));
        let has_grown = (!self.is_country || self.draft.solid.is_clear(balk))
            && !self.draft.solid.has(verge)
            && self.annex(index, frame.area(edge + outward, 0, 1, frame.depth));
        if has_grown {
            self.draft.reserve(verge, Claim::Apron);
        }
        has_grown
    }

    fn annex(&mut self, index: usize, strip: Area<Tile>) -> bool {
        let is_free = self.draft.taken.is_clear(strip) && self.draft.rough.is_clear(strip);
        if is_free {
            let area = self.draft.lots[index].area.union(strip);
            self.draft.lots[index].area = area;
            self.draft.occupy(area.intersection(strip.grown(2)), self.is_country);
        }
        is_free
    }
}
