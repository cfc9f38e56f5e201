//! Generates dungeons: digs and stacks the levels, furnishes the rooms, and adds traps, prowlers and treasure.
//!
//! Only open tiles and the walls round them are stored. All else is void.

mod digging;
mod level;
mod plan;
mod rooms;
mod set_piece;
mod stocking;
#[cfg(test)]
mod tests;

use burgage_atlas::DungeonSite;
use burgage_content::schema::DungeonKind;

use self::{level::Cut, plan::Storey};
use crate::{Interior, Node, NodeId, Square, prelude::*};

/// Generates the whole dungeon below an entrance.
pub fn dig(content: &Content, site: &DungeonSite) -> Interior {
    let kind = &content.dungeons[site.kind];
    let mut interior = Interior::default();
    let root = add(&mut interior, kind.place, None, site.entrance.on(Floor::CELLAR));
    for tile in Area::around(site.entrance, 1).iter() {
        let object = if tile == site.entrance { content.interiors.stairs.2 } else { kind.wall };
        let square = Square { ground: Some(kind.floor), object: Some(object), region: root, thing: None };
        interior.set_square(tile.on(Floor::CELLAR), square);
    }
    for storey in &plan::stack(kind, site) {
        let node = add(&mut interior, content.delving.level, Some(root), storey.ups[0].on(storey.floor));
        Works { content, kind, storey, node, interior: &mut interior }.complete();
    }
    interior
}

/// The chest in the deepest locked room, which holds the best of the treasure.
pub fn hoard(content: &Content, interior: &Interior) -> Option<NodeId> {
    interior.nodes().filter(|(_, node)| node.kind == content.delving.chests[2]).last().map(|(id, _)| id)
}

fn add(interior: &mut Interior, kind: Id<Detail>, parent: Option<NodeId>, at: Spot) -> NodeId {
    interior.add_node(Node::new(kind, parent, at))
}

/// The state while one planned level is written into the interior.
struct Works<'a> {
    content: &'a Content,
    kind: &'a DungeonKind,
    storey: &'a Storey,
    node: NodeId,
    interior: &'a mut Interior,
}

impl Works<'_> {
    fn complete(mut self) {
        self.lay_squares();
        let caches = self.furnish_rooms();
        self.hide_keys(&caches);
        self.share_treasure(&caches);
        self.set_traps();
        self.loose_prowlers();
    }

    fn spot(&self, tile: Tile) -> Spot {
        tile.on(self.storey.floor)
    }

    fn lay_squares(&mut self) {
        let level = &self.storey.level;
        let is_wanted = |&tile: &Tile| Area::around(tile, 1).iter().any(|near| level.is_open(near));
        for tile in level.cuts.area().iter().filter(is_wanted) {
            let object = if level.is_open(tile) { self.fitting(tile) } else { Some(self.kind.wall) };
            let square = Square { ground: Some(self.kind.floor), object, region: self.node, thing: None };
            self.interior.set_square(self.spot(tile), square);
        }
    }

    fn fitting(&self, tile: Tile) -> Option<Id<TileKind>> {
        let (Storey { level, ups, downs, .. }, (up, down, both)) =
            (self.storey, self.content.interiors.stairs);
        match (ups.contains(&tile), downs.contains(&tile)) {
            (true, true) => Some(both),
            (true, false) => Some(up),
            (false, true) => Some(down),
            (false, false) => (level.cut(tile) == Cut::Door).then_some(self.content.towns.door),
        }
    }

    fn is_clear(&self, tile: Tile) -> bool {
        let thing = self.interior.square(self.spot(tile)).and_then(|square| square.thing);
        self.storey.level.is_open(tile)
            && thing.is_none_or(|thing| !self.content.details[self.interior.node(thing).kind].blocks_movement)
    }

    fn region_at(&self, tile: Tile) -> NodeId {
        self.interior.square(self.spot(tile)).map_or(self.node, |square| square.region)
    }
}
