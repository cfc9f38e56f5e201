//! Gives each lock a key, which never lies behind it.

use burgage_content::schema::Hold;

use super::{
    Maker,
    site::{Reach, Structure, beside},
};
use crate::{Node, prelude::*};

impl Maker<'_> {
    /// Opens the locks in the order that a visitor would, and hides each key in the part reached so far.
    pub(super) fn hide_keys(&mut self) {
        let mut shut: Vec<_> = self.interior.locks.keys().copied().collect();
        while !shut.is_empty() {
            let reach = self
                .site
                .reach(|spot| self.site.get(spot).structure == Structure::Door && shut.contains(&spot));
            let next = shut.iter().position(|&lock| is_at_hand(&reach, lock)).unwrap_or(0);
            let key = self.hiding_place(shut[next], &shut, &reach);
            let opens = Some(shut.remove(next));
            self.interior.nodes.extend(key.map(|key| Node { opens, ..key }));
        }
    }

    /// Prefers furniture in another room than the lock, and falls back to the floor.
    fn hiding_place(&self, lock: Spot, shut: &[Spot], reach: &Reach) -> Option<Node> {
        let (key, _) = self.content.details.iter().find(|(_, detail)| detail.serves(Purpose::Key))?;
        let seed = Seed::default().at(lock.tile);
        let holders = self.interior.nodes().filter_map(|(id, node)| {
            let template = &self.content.details[node.kind];
            let hold = [(Purpose::Container, Hold::In), (Purpose::Surface, Hold::On)]
                .into_iter()
                .find(|way| template.serves(way.0) && !template.serves(Purpose::Stock))?;
            let is_handy = template.nature == Nature::Furniture
                && !shut.contains(&node.at)
                && is_at_hand(reach, node.at);
            is_handy.then(|| Node { hold: Some(hold.1), ..Node::new(key, Some(id), node.at) })
        });
        let rank = |key: &Node| {
            let patch = self.site.get(key.at);
            (!patch.is_indoors(), patch.region == self.site.get(lock).region, seed.at(key.at.tile).bits())
        };
        holders.min_by_key(rank).or_else(|| {
            let floor = self.site.spots(|patch| patch.is_open()).into_iter().filter(|&spot| reach.has(spot));
            floor.map(|spot| Node::new(key, Some(self.site.get(spot).region), spot)).min_by_key(rank)
        })
    }
}

fn is_at_hand(reach: &Reach, spot: Spot) -> bool {
    beside(spot).into_iter().any(|next| reach.has(next))
}
