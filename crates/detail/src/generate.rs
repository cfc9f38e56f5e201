//! The recursive generator. Each template lays out its own space, and then places its children in it.
//!
//! Rooms, doors and stairs come first, at every depth. Things follow, and never cut a way that those made.

mod building;
mod carving;
mod chamber;
mod doors;
mod keys;
mod mending;
mod placing;
mod positions;
mod regions;
mod rolling;
mod site;
mod stairs;
mod ways_in;
mod wishes;

use burgage_content::{
    Content, Id,
    limits::MAX_DETAILS,
    schema::{BuildingKind, Detail, TileKind, TownStyle},
};
use burgage_grid::{Dir, Spot};
use burgage_layout::WayIn;

pub use self::building::furnish;
pub(crate) use self::chamber::{Chamber, furnish_chamber};
use self::site::Site;
use crate::{Interior, Node, NodeId};

/// The tries that one interior may roll, so that rules which place nothing still end.
const MAX_TRIES: usize = 25 * MAX_DETAILS;

/// What the conditions of rules ask about.
struct Setting {
    kind: Option<Id<BuildingKind>>,
    style: Option<Id<TownStyle>>,
    wealth: u8,
    storeys: u8,
    is_abandoned: bool,
    /// The side that the street is on.
    facing: Dir,
    /// What stands on the town planner's slots.
    feature: Option<Id<TileKind>>,
}

/// An interior in the making.
struct Maker<'a> {
    content: &'a Content,
    setting: Setting,
    site: Site,
    /// Its squares are written last, from the site.
    interior: Interior,
    /// Those who have no bed yet, and those who have no station.
    sleepers: u16,
    workers: u16,
    tries_left: usize,
    /// Each gets steps down to the cellar that is dug beside it.
    hatches: Vec<WayIn>,
}

impl<'a> Maker<'a> {
    fn new(content: &'a Content, setting: Setting, site: Site, root: Id<Detail>, at: Spot) -> Self {
        let kind = setting.kind.map(|kind| &content.buildings[kind]);
        let (sleepers, workers) = kind.map_or((0, 0), |kind| (kind.beds, kind.workers));
        let interior = Interior { nodes: vec![Node::new(root, None, at)], ..Interior::default() };
        Self {
            content,
            setting,
            site,
            interior,
            sleepers,
            workers,
            tries_left: MAX_TRIES,
            hatches: Vec::new(),
        }
    }

    fn is_full(&self) -> bool {
        self.interior.nodes.len() >= MAX_DETAILS
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.interior.add_node(node)
    }

    fn kind_of(&self, node: NodeId) -> Id<Detail> {
        self.interior.node(node).kind
    }

    fn template_of(&self, node: NodeId) -> &'a Detail {
        &self.content.details[self.kind_of(node)]
    }

    fn finish(mut self) -> Interior {
        self.hide_keys();
        Interior { squares: self.site.squares(self.content), ..self.interior }
    }
}
