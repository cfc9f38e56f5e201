//! One node in an interior's tree of details.

use burgage_content::schema::{Good, Hold};
use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// An index into one interior's nodes. The root is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub kind: Id<Detail>,
    pub parent: Option<NodeId>,
    /// A held item has its holder's spot.
    pub at: Spot,
    pub hold: Option<Hold>,
    /// What a store holds.
    pub good: Option<Id<Good>>,
    /// The lock that a key fits.
    pub opens: Option<Spot>,
}

impl Node {
    pub(crate) fn new(kind: Id<Detail>, parent: Option<NodeId>, at: Spot) -> Self {
        Self { kind, parent, at, hold: None, good: None, opens: None }
    }
}
