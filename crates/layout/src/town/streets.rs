//! Streets are opened just ahead of need, and paved from the centre outwards.

use burgage_grid::Polyline;

use super::{Cache, Town};
use crate::{LotId, SettlementId, StreetKind, mask::Mask, prelude::*, stretch::Stretch};

/// The most stretches that are opened to reach one that no building needs.
const LONGEST_LINK: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Works {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opened: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub paved: Option<u32>,
    /// When a later ward built over it, or its village became a town.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closed: Option<u32>,
}

impl Works {
    pub(super) fn as_of(self, turn: u32) -> Self {
        let by_then = |when: Option<u32>| when.filter(|&then| then <= turn);
        Self { opened: by_then(self.opened), paved: by_then(self.paved), closed: by_then(self.closed) }
    }

    fn is_open(self) -> bool {
        self.opened.is_some() && self.closed.is_none()
    }
}

/// The way that a road made after the plan takes through the town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Byway {
    pub tiles: Vec<Tile>,
    pub lots: Vec<LotId>,
    pub opened: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Street {
    pub line: Polyline,
    pub kind: StreetKind,
    pub width: u8,
    pub is_paved: bool,
}

impl Town {
    pub fn streets(&self) -> Vec<Street> {
        let mut streets: Vec<Street> = Vec::new();
        let mut street_of = vec![usize::MAX; self.works.len()];
        for (index, stretch, works) in self.open_stretches_of(SettlementId::TOWN) {
            let (from, to, is_paved) = (stretch.from.centre(), stretch.to.centre(), works.paved.is_some());
            let before = street_of[usize::from(stretch.parent)];
            let leads_here = |street: &&mut Street| {
                (street.kind, street.width, street.is_paved) == (stretch.kind, stretch.width, is_paved)
                    && street.line.0.last() == Some(&from)
            };
            if let Some(street) = streets.get_mut(before).filter(leads_here) {
                street.line.0.push(to);
                street_of[index] = before;
            } else {
                street_of[index] = streets.len();
                let Stretch { kind, width, .. } = *stretch;
                streets.push(Street { line: Polyline(vec![from, to]), kind, width, is_paved });
            }
        }
        streets
    }

    /// Paves until this share of the open streets is done. Paving is never taken up.
    /// Lanes get none, and nor does a highway beyond the last house.
    pub fn set_paving(&mut self, percent: u8, turn: u32) {
        let lots = self.roll().map(|listing| &self.plan.lots[listing.lot.index()]);
        let mut has_house = vec![false; self.works.len()];
        for lot in lots.filter(|lot| lot.zone != Zone::Country) {
            let mut index = usize::from(lot.stretch);
            // The way from a house to the centre is paved with it.
            while !std::mem::replace(&mut has_house[index], true) {
                index = self.plan.stretches[index].parent.into();
            }
        }
        let streets: Vec<_> = (self.open_stretches_of(SettlementId::TOWN))
            .filter(|&(index, stretch, _)| {
                stretch.kind != StreetKind::Lane && (has_house[index] || stretch.kind != StreetKind::Highway)
            })
            .map(|(index, ..)| index)
            .collect();
        for &index in &streets[..streets.len() * usize::from(percent.min(100)) / 100] {
            if self.works[index].paved.is_none() {
                Arc::make_mut(&mut self.works)[index].paved = Some(turn);
                self.revisions = Cache::default();
            }
        }
    }

    fn open_stretches_of(&self, settlement: SettlementId) -> impl Iterator<Item = (usize, &Stretch, Works)> {
        let wards = self.plan.wards.iter().filter(move |ward| ward.settlement == settlement);
        self.those_open(wards.flat_map(|ward| ward.stretches.clone().map(usize::from)))
    }

    /// Those of the town and its villages that may touch an area, and some more.
    pub(crate) fn open_stretches_near(
        &self,
        area: Area<Tile>,
    ) -> impl Iterator<Item = (usize, &Stretch, Works)> {
        self.those_open(self.plan.stretches_near(area).map(|(index, _)| index))
    }

    fn those_open(
        &self,
        indices: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = (usize, &Stretch, Works)> {
        let open = indices.filter(|&index| self.works[index].is_open());
        open.map(|index| (index, &self.plan.stretches[index], self.works[index]))
    }

    /// Opens the streets that lead to a lot and run past its front. A side street opens only for a second building.
    pub(super) fn open_streets_to(&mut self, lot: LotId, turn: u32) {
        let plan = self.plan.clone();
        let lot = &plan.lots[lot.index()];
        for &stretch in lot.extras.iter().chain([&lot.stretch]) {
            self.open(stretch.into(), turn);
        }
        let (front, sides) = (lot.verge().grown(1), lot.area.grown(1));
        let near = front.union(sides);
        for (index, stretch) in plan.stretches_near(near).filter(|(_, it)| it.bounds().overlaps(near)) {
            if self.works[index].opened.is_some() || stretch.kind == StreetKind::Pier {
                continue;
            }
            let has_neighbour = || {
                self.buildings_in(stretch.bounds().grown(1))
                    .any(|it| stretch.passes(it.footprint.area().grown(1)))
            };
            if stretch.passes(front) && stretch.has_side(lot.facing)
                || stretch.passes(sides) && has_neighbour()
            {
                self.open_if_near(index, turn);
            }
        }
    }

    /// Opens the short links that would join one open street to another, in the ward of a lot.
    pub(super) fn join_streets(&mut self, lot: LotId, turn: u32) {
        let (plan, area) = (self.plan.clone(), self.plan.ward_of(lot).area());
        let open = Mask::from_tiles(area, self.open_stretches_near(area).flat_map(|(_, it, _)| it.spine()));
        for (index, stretch) in plan.stretches_near(area) {
            if stretch.kind < StreetKind::Lane && open.has(stretch.to) {
                self.open_if_near(index, turn);
            }
        }
    }

    /// Opens every street that crosses one of some tiles.
    pub(super) fn open_streets_through(&mut self, tiles: &[Tile], turn: u32) {
        let Some(area) = Area::bounding(tiles.iter().copied()) else { return };
        let (plan, tiles) = (self.plan.clone(), Mask::from_tiles(area, tiles.iter().copied()));
        for (index, _) in plan.stretches_near(area).filter(|(_, stretch)| tiles.has_any(stretch.spine())) {
            self.open(index, turn);
        }
    }

    /// Opens a stretch unless that would take a long new way round.
    fn open_if_near(&mut self, index: usize, turn: u32) {
        let way = std::iter::successors(Some(index), |&index| Some(self.plan.stretches[index].parent.into()));
        if way.take(LONGEST_LINK + 1).any(|index| self.works[index].opened.is_some()) {
            self.open(index, turn);
        }
    }

    pub(super) fn open(&mut self, mut index: usize, turn: u32) {
        while self.works[index].opened.is_none() && self.works[index].closed.is_none() {
            Arc::make_mut(&mut self.works)[index].opened = Some(turn);
            index = self.plan.stretches[index].parent.into();
        }
    }
}
