//! The recursive generator. Each template lays out its own space, and then places its children in it.
//!
//! Rooms, doors and stairs come first, at every depth. Furniture follows, and never blocks a path.

mod building;
mod carving;
mod chamber;
mod connecting;
mod doors;
mod fit;
mod keys;
mod placing;
mod positions;
mod regions;
mod rules;
mod site;
mod stairs;
mod ways_in;

use burgage_content::{
    limits::MAX_DETAILS,
    schema::{BuildingKind, TownStyle},
};
use burgage_layout::WayIn;

pub use self::building::furnish;
pub(crate) use self::chamber::{Chamber, furnish_chamber};
use self::site::Site;
use crate::{Interior, Node, NodeId, prelude::*};

/// The most tries for one interior, so that generation ends even if the rules place nothing.
const MAX_TRIES: usize = 25 * MAX_DETAILS;

/// The facts that the conditions of rules test.
struct Setting {
    kind: Option<Id<BuildingKind>>,
    style: Option<Id<TownStyle>>,
    wealth: u8,
    storeys: u8,
    is_abandoned: bool,
    facing: Dir,
    /// What stands on the town planner's slots.
    feature: Option<Id<TileKind>>,
}

/// The state while one interior is generated.
struct Maker<'a> {
    content: &'a Content,
    setting: Setting,
    site: Site,
    /// Its squares are written last, from the site.
    interior: Interior,
    /// How many residents still need a bed, and how many workers a station.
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
        let (tries_left, hatches) = (MAX_TRIES, Vec::new());
        Self { content, setting, site, interior, sleepers, workers, tries_left, hatches }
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
