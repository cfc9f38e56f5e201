//! A compact summary of each building, and running counts, for code that must not read them all every turn.

use super::Town;
use crate::{Building, BuildingId, Condition, LotId, SettlementId, plan::Plan, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listing {
    pub id: BuildingId,
    pub kind: Id<BuildingKind>,
    pub lot: LotId,
    pub settlement: SettlementId,
    pub condition: Condition,
    pub changed: u32,
    pub is_finished: bool,
}

impl Listing {
    pub(super) fn of(building: &Building, plan: &Plan) -> Self {
        let &Building { id, kind, lot, condition, changed, .. } = building;
        let (settlement, is_finished) = (plan.ward_of(lot).settlement, building.is_finished());
        Self { id, kind, lot, settlement, condition, changed, is_finished }
    }

    pub fn is_in_use(&self) -> bool {
        self.is_finished && self.condition == Condition::Kept
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Roll {
    /// In order of id, villages included.
    listings: Vec<Listing>,
    /// By the index of a kind, which may be past the end, and then in order of id.
    in_use: Vec<Vec<Listing>>,
    /// In order.
    derelicts: Vec<BuildingId>,
}

impl Roll {
    pub(super) fn push(&mut self, listing: Listing) {
        self.toggle(listing);
        self.listings.push(listing);
    }

    pub(super) fn remove(&mut self, index: usize) {
        let listing = self.listings.remove(index);
        self.toggle(listing);
    }

    pub(super) fn replace(&mut self, index: usize, listing: Listing) {
        let old = std::mem::replace(&mut self.listings[index], listing);
        self.toggle(old);
        self.toggle(listing);
    }

    /// Enters a listing in the lists that it belongs to, or strikes it off if it is there.
    fn toggle(&mut self, listing: Listing) {
        if listing.settlement != SettlementId::TOWN {
            return;
        }
        if listing.is_in_use() {
            let kind = listing.kind.index();
            self.in_use.resize(self.in_use.len().max(kind + 1), Vec::new());
            match self.in_use[kind].binary_search_by_key(&listing.id, |it| it.id) {
                Ok(place) => _ = self.in_use[kind].remove(place),
                Err(place) => self.in_use[kind].insert(place, listing),
            }
        } else if listing.condition != Condition::Kept {
            match self.derelicts.binary_search(&listing.id) {
                Ok(place) => _ = self.derelicts.remove(place),
                Err(place) => self.derelicts.insert(place, listing.id),
            }
        }
    }
}

impl Town {
    /// In the order of [`buildings`](Self::buildings).
    pub fn roll(&self) -> impl Iterator<Item = &Listing> + Clone {
        self.roll_of(SettlementId::TOWN)
    }

    pub fn roll_of(&self, settlement: SettlementId) -> impl Iterator<Item = &Listing> + Clone {
        self.whole_roll().iter().filter(move |listing| listing.settlement == settlement)
    }

    /// With those of the villages.
    pub fn whole_roll(&self) -> &[Listing] {
        &self.counted().listings
    }

    /// Those of the town itself that are finished and kept, from the oldest.
    pub fn in_use(&self, kind: Id<BuildingKind>) -> &[Listing] {
        self.counted().in_use.get(kind.index()).map_or(&[], Vec::as_slice)
    }

    /// Abandoned, burnt or ruined, from the oldest.
    pub fn derelicts(&self) -> &[BuildingId] {
        &self.counted().derelicts
    }

    pub fn listing(&self, id: BuildingId) -> Option<Listing> {
        self.position(id).map(|index| self.whole_roll()[index])
    }

    fn counted(&self) -> &Roll {
        self.roll.get(|| {
            let mut roll = Roll::default();
            self.buildings.iter().for_each(|building| roll.push(Listing::of(building, &self.plan)));
            roll
        })
    }

    /// Applies a change to the roll, if it has been drawn up.
    pub(super) fn amend_roll(&mut self, amend: impl FnMut(&mut Roll)) {
        self.roll.edit().into_iter().for_each(amend);
    }
}
