//! What stands on a harbour's piers: a crane on every other, and a light at the head of the first.

use super::Canvas;
use crate::{Use, prelude::*};

/// How far back from the head of a pier its crane stands.
const CRANE: i32 = 3;

impl Canvas<'_> {
    pub(super) fn harbour(&mut self) {
        let (town, rules) = (self.town, &self.content.towns);
        for (number, (pier, seaward)) in town.piers().enumerate() {
            // The crane stands beside the spine, which stays clear.
            let aside = if pier.from.x == pier.to.x { Dir::East } else { Dir::South };
            let crane = pier.to.ahead(seaward, -CRANE).step(aside);
            if let Some(Some(deck)) = self.tiles.get_mut(crane).filter(|_| number % 2 == 0) {
                deck.object = Some(rules.crane);
            }
            if number == 0 {
                let light = pier.to.ahead(seaward, 2);
                for tile in Area::around(light, 1).iter() {
                    self.put(tile, Use::Quay, Some(rules.quay), (tile == light).then_some(rules.lighthouse));
                }
            }
        }
    }
}
