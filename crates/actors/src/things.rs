//! The furnishings that have been carried off.

use std::collections::BTreeSet;

use burgage_detail::NodeId;

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId {
    pub place: PlaceId,
    pub node: NodeId,
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Taken(pub BTreeSet<ThingId>);

impl Taken {
    pub fn contains(&self, thing: ThingId) -> bool {
        self.0.contains(&thing)
    }
}
