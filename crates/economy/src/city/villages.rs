//! A town's villages. Each is a small record: it has no steward and no market, and adds to its town's totals.

use crate::prelude::*;

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Villages {
    /// The oldest first. One that becomes a town leaves the list.
    pub list: Vec<Village>,
    /// No place for another is looked for before this turn.
    pub(crate) next_search: u32,
}

/// Its name and place are in the atlas, and its buildings are in its town's plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Village {
    pub id: VillageId,
    pub kind: Id<VillageKind>,
    pub settlement: SettlementId,
    pub people: u32,
    /// From 0 to 1: how rich its own place is in what it works.
    pub richness: f32,
    /// Days of one mine's work done on its seam, if it has one.
    pub(crate) dug: f32,
    /// In homes that are finished and kept.
    pub(crate) beds: u32,
    /// How many of its kind's other buildings it has begun, or found no lot for.
    pub(crate) begun: u8,
    /// What it is building.
    pub(crate) site: Option<BuildingId>,
    /// Whether it has no lot for another home.
    pub(crate) is_full: bool,
}

impl Villages {
    pub fn people(&self) -> u32 {
        self.list.iter().map(|village| village.people).sum()
    }

    pub fn living(&self) -> impl Iterator<Item = &Village> {
        self.list.iter().filter(|village| village.people > 0)
    }

    pub fn at(&self, settlement: SettlementId) -> Option<&Village> {
        self.list.iter().find(|village| village.settlement == settlement)
    }
}

impl Village {
    /// Its output, against that of one person on the richest land.
    pub fn strength(&self) -> f32 {
        self.people as f32 * self.richness.sqrt()
    }
}
