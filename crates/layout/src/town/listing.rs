//! A compact summary of each building, stored contiguously for code that scans them all every turn.
//!
//! The buildings are separate allocations, and reading them would take most of a turn in a large world.

use super::Town;
use crate::{Building, BuildingId, Condition, LotId, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listing {
    pub id: BuildingId,
    pub kind: Id<BuildingKind>,
    pub lot: LotId,
    pub condition: Condition,
    pub changed: u32,
    pub is_finished: bool,
}

impl Listing {
    pub(super) fn of(building: &Building) -> Self {
        let &Building { id, kind, lot, condition, changed, .. } = building;
        Self { id, kind, lot, condition, changed, is_finished: building.is_finished() }
    }

    pub fn is_in_use(&self) -> bool {
        self.is_finished && self.condition == Condition::Kept
    }
}

impl Town {
    /// In the order of [`buildings`](Self::buildings).
    pub fn roll(&self) -> &[Listing] {
        self.roll.0.get_or_init(|| self.buildings().map(|building| Listing::of(building)).collect())
    }

    pub fn listing(&self, id: BuildingId) -> Option<Listing> {
        self.position(id).map(|index| self.roll()[index])
    }

    /// Applies a change to the cached listings, if they have been computed.
    pub(super) fn amend_roll(&mut self, amend: impl FnMut(&mut Vec<Listing>)) {
        self.roll.0.get_mut().into_iter().for_each(amend);
    }
}
