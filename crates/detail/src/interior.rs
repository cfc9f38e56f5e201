//! A furnished place: its tree of details, and its tiles on every floor.

use std::collections::{BTreeMap, BTreeSet};

use burgage_grid::Cell;
use serde::{Deserialize, Serialize};

use crate::{Node, NodeId, Square, prelude::*, squares::Squares};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Interior {
    /// The root comes first, and every parent before its children.
    pub(crate) nodes: Vec<Node>,
    pub(crate) squares: Squares,
    #[serde(with = "burgage_grid::pairs")]
    pub(crate) locks: BTreeMap<Spot, Lock>,
}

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
        self.squares.get(spot)
    }

    pub fn squares(&self) -> impl Iterator<Item = (Spot, Square)> {
        self.squares.iter()
    }

    /// From the lowest up.
    pub fn floors(&self) -> impl Iterator<Item = Floor> {
        self.chunks().map(|(floor, _)| floor).collect::<BTreeSet<_>>().into_iter()
    }

    /// The cells of each floor that it has squares in. All else is void.
    pub fn chunks(&self) -> impl Iterator<Item = (Floor, Cell)> {
        self.squares.chunks()
    }

    pub fn lock(&self, spot: Spot) -> Option<Lock> {
        self.locks.get(&spot).copied()
    }

    pub fn locks(&self) -> impl Iterator<Item = (Spot, Lock)> {
        self.locks.iter().map(|(&spot, &lock)| (spot, lock))
    }

    pub(crate) fn add_node(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn set_square(&mut self, spot: Spot, square: Square) {
        self.squares.insert(spot, square);
    }

    /// Attaches another interior under a node, and returns its root's new id. Its squares replace those here.
    pub(crate) fn graft(&mut self, parent: NodeId, part: Self) -> NodeId {
        let root = NodeId(self.nodes.len() as u32);
        let moved = |id: NodeId| NodeId(root.0 + id.0);
        let adopt = |node: Node| Node { parent: Some(node.parent.map_or(parent, moved)), ..node };
        self.nodes.extend(part.nodes.into_iter().map(adopt));
        for (spot, square) in part.squares.iter() {
            let (region, thing) = (moved(square.region), square.thing.map(moved));
            self.set_square(spot, Square { region, thing, ..square });
        }
        self.locks.extend(part.locks);
        root
    }

    /// Validates an interior from a save: its nodes must form a tree, and all of it must be in the world.
    pub fn check(&self, world: Area<Tile>) -> Result<(), &'static str> {
        let is_node = |id: NodeId| (id.0 as usize) < self.nodes.len();
        let follows_its_parent =
            |(id, node): (NodeId, &Node)| node.parent.map_or(id.0 == 0, |parent| parent < id);
        let names_only_nodes = |(_, it): (Spot, Square)| is_node(it.region) && it.thing.is_none_or(is_node);
        let nodes = self.nodes.iter().flat_map(|node| [node.at].into_iter().chain(node.opens));
        let mut spots = nodes.chain(self.squares().map(|(spot, _)| spot)).chain(self.locks.keys().copied());
        if self.nodes.is_empty() || !self.nodes().all(follows_its_parent) {
            Err("the details of an interior do not form a tree")
        } else if !self.squares().all(names_only_nodes) {
            Err("a tile of an interior names a detail that it lacks")
        } else if !spots.all(|spot| world.contains(spot.tile)) {
            Err("part of an interior lies outside the world")
        } else if !self.locks.values().all(|lock| (1..=5).contains(&lock.difficulty)) {
            Err("a lock's difficulty is not from 1 to 5")
        } else {
            Ok(())
        }
    }
}
