//! Places furniture, people and items in a region, and what those hold.

use burgage_content::schema::{ChildRule, Hold};

use super::{
    Maker,
    positions::Space,
    regions::Region,
    rules::{Scope, Wanted},
    site::{Cover, Structure, beside, bounds},
};
use crate::{Lock, Node, NodeId, prelude::*};

impl<'a> Maker<'a> {
    /// Rooms come first, in the order of their rules, so that beds and workers overflow from one to the next.
    pub(super) fn fill(&mut self, region: &Region<'a>) {
        let is_yard = |node: NodeId| self.site.get(self.interior.node(node).at).cover != Cover::Roof;
        let (yards, rooms): (Vec<_>, Vec<_>) = region.children.iter().partition(|child| is_yard(child.node));
        rooms.into_iter().chain(yards).for_each(|child| self.fill(child));
        self.fill_with(region.node, &region.rules, region.scope);
        region.children.iter().for_each(|child| self.settle(child.node));
    }

    pub(super) fn fill_with(&mut self, region: NodeId, rules: &[&'a [ChildRule]], scope: Scope) {
        let spots = self.site.space_of(region);
        if spots.is_empty() {
            return;
        }
        let space = Space { region, area: bounds(&spots), spots };
        self.fill_slots(&space, rules, scope);
        for wanted in self.roll(rules, Scope { tiles: space.spots.len(), ..scope }) {
            if wanted.slot().is_none() && !wanted.template.nature.is_region() {
                self.stand(&space, &wanted, None);
            }
        }
    }

    /// Gives each of the town planner's trees or stalls a detail, rolled separately. The tile itself is unchanged.
    fn fill_slots(&mut self, space: &Space, rules: &[&'a [ChildRule]], scope: Scope) {
        let Some(feature) = self.setting.feature else { return };
        for slot in
            self.site.spots(|patch| patch.structure == Structure::Slot && patch.region == space.region)
        {
            let rolled = self.roll(rules, Scope { seed: scope.seed.at(slot.tile), ..scope });
            let is_reached = beside(slot).iter().any(|&next| self.site.get(next).is_open());
            let wanted = rolled.iter().find(|wanted| wanted.slot() == Some(feature));
            if let Some(wanted) = wanted.filter(|_| is_reached && !self.is_full()) {
                let node = self.enrol(wanted, Node::new(wanted.kind, Some(space.region), slot));
                self.site.at(slot).region = node;
                self.equip(space, wanted, node);
            }
        }
    }

    /// Puts a thing on the floor: anywhere in its region, or by the thing whose child it is.
    fn stand(&mut self, space: &Space, wanted: &Wanted<'a>, by: Option<Spot>) {
        if self.is_full() || self.is_met(wanted.scope.until) {
            return;
        }
        let spots = match wanted.asks(Placing::Opening) {
            true => self.choose_opening(space, wanted),
            false => self.choose_floor(space, wanted, by),
        };
        let mut nodes = Vec::new();
        for spot in spots {
            let node = self.enrol(wanted, Node::new(wanted.kind, Some(space.region), spot));
            match wanted.template.nature {
                Nature::Furniture => self.site.at(spot).thing = Some(node),
                Nature::Person => self.site.at(spot).is_manned = true,
                _ => {}
            }
            let lock = wanted.rule.lock.filter(|_| !self.setting.is_abandoned);
            self.interior.locks.extend(lock.map(|lock| (spot, Lock { difficulty: lock.get() as u8 })));
            nodes.push(node);
        }
        nodes.into_iter().for_each(|node| self.equip(space, wanted, node));
    }

    fn enrol(&mut self, wanted: &Wanted, node: Node) -> NodeId {
        let template = wanted.template;
        if template.serves(Purpose::Bed) {
            self.sleepers = self.sleepers.saturating_sub(self.content.interiors.sleepers_a_bed.get() as u16);
        }
        if template.nature == Nature::Person && template.serves(Purpose::Work) {
            self.workers = self.workers.saturating_sub(1);
        }
        self.add(Node { good: wanted.scope.good.filter(|_| template.serves(Purpose::Stock)), ..node })
    }

    /// Places a thing's children. Items go in it, on it or in its hand, and anything else stands beside it.
    fn equip(&mut self, space: &Space, holder: &Wanted<'a>, node: NodeId) {
        if holder.template.children.is_empty() && holder.rule.children.is_empty() {
            return;
        }
        let at = self.interior.node(node).at;
        let usual = match holder.template.nature {
            Nature::Person => Hold::Hand,
            _ if holder.template.serves(Purpose::Container) => Hold::In,
            _ => Hold::On,
        };
        let scope = Scope { seed: holder.scope.seed.at(at.tile), ..holder.scope };
        for wanted in self.roll(&holder.rules(), scope) {
            match wanted.rule.hold.or((wanted.template.nature == Nature::Item).then_some(usual)) {
                _ if self.is_full() || wanted.template.nature.is_region() => {}
                None => self.stand(space, &wanted, Some(at)),
                hold => {
                    let child = self.enrol(&wanted, Node { hold, ..Node::new(wanted.kind, Some(node), at) });
                    self.equip(space, &wanted, child);
                }
            }
        }
    }
}
