//! Stores the interiors that the character has entered, and caches the others.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Mutex, PoisonError},
};

use burgage_atlas::DungeonId;
use burgage_detail::Interior;
use burgage_layout::BuildingId;
use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// The cache is cleared when it grows past this many interiors.
const CAPACITY: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PlaceId {
    Building(CityId, BuildingId),
    Dungeon(DungeonId),
}

/// Only the kept interiors are saved, so that a later generator cannot rearrange what the character has entered.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Interiors {
    #[serde(with = "burgage_grid::pairs")]
    kept: Arc<BTreeMap<PlaceId, Arc<Interior>>>,
    /// A cache, shared between clones. Each entry has a version that changes when it is out of date.
    #[serde(skip)]
    derived: Arc<Mutex<HashMap<PlaceId, (Seed, Arc<Interior>)>>>,
}

impl PartialEq for Interiors {
    fn eq(&self, other: &Self) -> bool {
        self.kept == other.kept
    }
}

impl Interiors {
    pub fn kept(&self) -> &BTreeMap<PlaceId, Arc<Interior>> {
        &self.kept
    }

    pub fn keep(&mut self, place: PlaceId, interior: Arc<Interior>) {
        Arc::make_mut(&mut self.kept).insert(place, interior);
    }

    pub fn forget(&mut self, place: PlaceId) {
        Arc::make_mut(&mut self.kept).remove(&place);
    }

    pub(crate) fn get(
        &self,
        place: PlaceId,
        version: Seed,
        make: impl FnOnce() -> Interior,
    ) -> Arc<Interior> {
        let derived = || self.derived.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = || derived().get(&place).filter(|known| known.0 == version).map(|known| known.1.clone());
        self.kept.get(&place).cloned().or_else(cached).unwrap_or_else(|| {
            let (interior, mut derived) = (Arc::new(make()), derived());
            if derived.len() >= CAPACITY {
                derived.clear();
            }
            derived.insert(place, (version, interior.clone()));
            interior
        })
    }
}
