//! A line for each building, side by side in memory, for those who go through them all often.
//!
//! The buildings themselves lie scattered, and in a world of many towns reading them would be most of a turn.

use burgage_content::{Id, schema::BuildingKind};

use super::Town;
use crate::{Building, BuildingId, Condition, LotId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listing {
    pub id: BuildingId,
    pub kind: Id<BuildingKind>,
    pub lot: LotId,
    pub condition: Condition,
    /// The turn on which its condition last changed.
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

    /// Keeps the roll in step with a change to the buildings, if it has been made.
    pub(super) fn amend_roll(&mut self, amend: impl FnMut(&mut Vec<Listing>)) {
        self.roll.0.get_mut().into_iter().for_each(amend);
    }
}
