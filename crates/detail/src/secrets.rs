//! What a game master's players must not be shown of a place.

use std::collections::BTreeMap;

use burgage_layout::{Way, WayIn};

use crate::{Hold, Interior, Node, NodeId, Square, prelude::*};

/// An item that is worth this much coin is treasure.
const PRECIOUS: u32 = 20;

/// Traps, prowlers, keys, treasure, and the chests, vaults and rooms that are made to hold it.
pub fn is_secret(content: &Content, kind: Id<Detail>) -> bool {
    let (detail, delving) = (&content.details[kind], &content.delving);
    let uses = [Purpose::Trap, Purpose::Prowler, Purpose::Key, Purpose::Coin, Purpose::Vault];
    detail.secret
        || uses.into_iter().any(|purpose| detail.serves(purpose))
        || (detail.nature == Nature::Item && detail.worth >= PRECIOUS)
        || delving.treasures.contains(&kind)
        || delving.chests.contains(&kind)
        || content.dungeons.iter().any(|(_, it)| [it.strongroom, it.hoard_room].contains(&kind))
}

impl Interior {
    /// A copy with no locks, nothing that is secret or shut away, and no secret way among `ways_in`.
    /// A secret room stays, as an empty and nameless part of what is round it.
    pub fn without_secrets(&self, content: &Content, ways_in: &[WayIn]) -> Self {
        let secret_ways = || ways_in.iter().filter(|way| way.kind.is_secret());
        // By old id: the new id of the node or else of its nearest ancestor, and whether it is kept.
        let (mut nodes, mut fates) = (Vec::new(), Vec::<(NodeId, bool)>::new());
        for node in &self.nodes {
            let (parent, is_parent_kept) = node.parent.map(|parent| fates[parent.0 as usize]).unzip();
            let is_hidden = is_secret(content, node.kind)
                || node.hold == Some(Hold::In)
                || is_parent_kept == Some(false)
                || (content.details[node.kind].serves(Purpose::Window)
                    && secret_ways().any(|way| Spot::from(way.tile) == node.at));
            match parent {
                Some(parent) if is_hidden => fates.push((parent, false)),
                _ => {
                    fates.push((NodeId(nodes.len() as u32), true));
                    nodes.push(Node { parent, ..node.clone() });
                }
            }
        }

        let renumbered = |square: Square| Square {
            region: fates[square.region.0 as usize].0,
            thing: square.thing.map(|it| fates[it.0 as usize]).filter(|fate| fate.1).map(|fate| fate.0),
            ..square
        };
        let mut squares: BTreeMap<_, _> = self.squares().map(|(at, it)| (at, renumbered(it))).collect();
        for way in secret_ways().filter(|way| way.kind != Way::Window) {
            squares.remove(&way.tile.into());
            if way.kind == Way::Hatch {
                self.fill_in_hatch(*way, content, &mut squares);
            }
        }
        Self { nodes, squares: squares.into_iter().collect(), locks: BTreeMap::new() }
    }

    /// Takes away the foot of its steps, and walls up the cellar's door.
    fn fill_in_hatch(&self, hatch: WayIn, content: &Content, squares: &mut BTreeMap<Spot, Square>) {
        let foot = Spot::from(hatch.tile).down();
        let object = self.square(foot).and_then(|square| square.object);
        if object.is_none_or(|object| content.tiles[object].passage.is_none()) {
            return;
        }
        let (door, aside) = (foot.step(hatch.inward), hatch.inward.turned(2));
        for middle in [foot, foot.step(hatch.inward.opposite())] {
            for spot in [middle, middle.step(aside), middle.step(aside.opposite())] {
                squares.remove(&spot);
            }
        }
        let wall = squares.get(&door.step(aside)).copied();
        squares.extend(wall.map(|wall| (door, wall)));
    }
}
