//! How much the character carries, and what that does to them.

use super::Character;
use crate::{pack::Ware, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Burden {
    Light,
    /// Even a sneaking step is heard.
    Clinking,
    /// And they cannot run.
    Heavy,
}

impl Character {
    /// The bulk that they can carry.
    pub fn capacity(&self, content: &Content) -> u32 {
        let strength = u32::from(self.persona.rank(Attribute::Strength));
        strength * u32::from(content.life.load_per_strength.get()) + self.perk(Perk::Carrying, content) as u32
    }

    /// The bulk that they do carry, which leaves out what is on a cart.
    pub fn load(&self, content: &Content) -> u32 {
        let all = self.pack.bulk(content, |_| true).saturating_add(self.pack.swag(content));
        all - self.carted(content).0
    }

    /// The bulk of goods on their cart, and what it can take.
    pub fn carted(&self, content: &Content) -> (u32, u32) {
        let room = u32::from(self.career.has_cart) * u32::from(content.career.cart.1.get());
        (self.pack.bulk(content, |what| matches!(what, Ware::Good(_))).min(room), room)
    }

    /// How many more of something they could carry.
    pub fn room_for(&self, what: Ware, content: &Content) -> u32 {
        let (carted, cart) = if let Ware::Good(_) = what { self.carted(content) } else { (0, 0) };
        (self.room(content) + cart - carted).checked_div(what.bulk(content)).unwrap_or(u32::MAX)
    }

    pub(crate) fn room(&self, content: &Content) -> u32 {
        self.capacity(content).saturating_sub(self.load(content))
    }

    /// With so many more bags. An honest load is well packed, and never a burden.
    pub(crate) fn burden(&self, more_bags: u32, content: &Content) -> Burden {
        let (rules, capacity) = (&content.stealth.load, u64::from(self.capacity(content).max(1)));
        let load = u64::from(self.load(content)) + u64::from(more_bags) * rules.bag.0.get() as u64;
        match (100 * load / capacity).min(100) as i32 {
            _ if self.pack.swag(content) + more_bags == 0 => Burden::Light,
            percent if percent >= rules.slows.get() => Burden::Heavy,
            percent if percent >= rules.clinks.0.get() => Burden::Clinking,
            _ => Burden::Light,
        }
    }
}
