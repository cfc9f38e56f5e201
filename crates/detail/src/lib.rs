//! The insides of buildings and dungeons, from rooms down to what a hand holds.

mod interior;

use burgage_content::{Content, Id};
use burgage_layout::{Building, Part};
pub use interior::{Hold, Interior, Lock, Node, NodeId, Square};

/// The inside and yard of a finished building.
pub fn furnish(_content: &Content, building: &Building) -> Interior {
    let at = building.bounds.centre().into();
    let root = Node { kind: Id::default(), parent: None, at, hold: None, good: None, opens: None };
    let rooms = building.footprint.iter().filter(|&(_, part)| Part::is_roofed(part));
    let squares = rooms.map(|(tile, _)| (tile.into(), Square::default())).collect();
    Interior { nodes: vec![root], squares, locks: Default::default() }
}
