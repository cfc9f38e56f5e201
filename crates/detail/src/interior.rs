//! A furnished place: its tree of details, and its tiles on every floor.

use std::collections::{BTreeMap, BTreeSet};

use burgage_content::{
    Content, Id,
    schema::{Detail, Good, Purpose, TileKind},
};
use burgage_grid::{Floor, Spot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interior {
    /// The root comes first, and every parent before its children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) squares: BTreeMap<Spot, Square>,
    pub(crate) locks: BTreeMap<Spot, Lock>,
}

/// Counts from the root of one [`Interior`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NodeId(pub u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub kind: Id<Detail>,
    pub parent: Option<NodeId>,
    /// What is held is where its holder is.
    pub at: Spot,
    pub hold: Option<Hold>,
    /// What a store holds.
    pub good: Option<Id<Good>>,
    /// The lock that a key fits.
    pub opens: Option<Spot>,
}

/// How a detail's parent holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    In,
    On,
    Hand,
}

/// One tile of a place. On the ground floor, what it leaves out is as the town has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Square {
    pub ground: Option<Id<TileKind>>,
    /// A wall, door or stairs.
    pub object: Option<Id<TileKind>>,
    pub region: NodeId,
    /// The furniture that stands on it.
    pub thing: Option<NodeId>,
}

/// On a door or a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    /// From 1 to 5.
    pub difficulty: u8,
}

impl Interior {
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        (0..).map(NodeId).zip(&self.nodes)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        self.nodes().filter(move |(_, node)| node.parent == Some(id))
    }

    pub fn having<'a>(
        &'a self,
        content: &'a Content,
        purpose: Purpose,
    ) -> impl Iterator<Item = (NodeId, &'a Node)> {
        self.nodes().filter(move |(_, node)| content.details[node.kind].serves(purpose))
    }

    pub fn square(&self, spot: Spot) -> Option<Square> {
        self.squares.get(&spot).copied()
    }

    pub fn squares(&self) -> impl Iterator<Item = (Spot, Square)> {
        self.squares.iter().map(|(&spot, &square)| (spot, square))
    }

    /// From the lowest up.
    pub fn floors(&self) -> impl Iterator<Item = Floor> {
        self.squares.keys().map(|spot| spot.floor).collect::<BTreeSet<_>>().into_iter()
    }

    pub fn lock(&self, spot: Spot) -> Option<Lock> {
        self.locks.get(&spot).copied()
    }

    pub fn locks(&self) -> impl Iterator<Item = (Spot, Lock)> {
        self.locks.iter().map(|(&spot, &lock)| (spot, lock))
    }
}
