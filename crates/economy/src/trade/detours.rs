//! The ways that loads take round closed towns.

use std::collections::BTreeMap;

use crate::{city::Today, network::Journey, prelude::*};

/// Nobody goes round by a way that takes more than this many times as long.
const LONGEST_DETOUR: f32 = 2.5;

/// Each is worked out once for as long as the map and the frontiers stay the same.
#[derive(Default)]
pub(crate) struct Detours(BTreeMap<[CityId; 2], Option<Journey>>);

impl Detours {
    pub(super) fn forget_if_stale(&mut self, today: &Today) {
        if today.have_ways_changed() {
            self.0.clear();
        }
    }

    /// The usual way if it is open, and otherwise the quickest that is.
    pub(super) fn way<'a>(
        &'a mut self,
        from: CityId,
        usual: &'a Journey,
        today: &Today,
    ) -> Option<&'a Journey> {
        let (frontiers, ends) = (today.frontiers(), [from, usual.city]);
        if frontiers.is_open(from, usual) {
            return Some(usual);
        }
        let find = || {
            let is_open = |town| frontiers.admits(town, ends);
            ends.into_iter().all(is_open).then_some(())?;
            let way = today.network().journey_through(ends, is_open, today.atlas(), today.content())?;
            (way.days <= LONGEST_DETOUR * usual.days).then_some(way)
        };
        self.0.entry(ends).or_insert_with(find).as_ref()
    }
}
