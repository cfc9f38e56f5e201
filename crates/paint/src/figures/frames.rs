//! The frames of the animated smoke, flames, ripples and sails.

use super::{Shelves, Sprite};
use crate::{painters::sails, workshop::Workshop};

const SAIL_FRAMES: usize = 12;

pub(crate) struct Frames {
    pub(crate) puffs: [Sprite; 4],
    pub(crate) flames: [Sprite; 4],
    pub(crate) ripples: [Sprite; 3],
    pub(crate) sails: [Sprite; SAIL_FRAMES],
}

impl Frames {
    pub(crate) fn make(shop: &mut Workshop, shelves: &mut Shelves) -> Self {
        let tower = shop.fixture("crown/mill_tower");
        let mut frame = |name, number: usize| shelves.add(shop.fixture(&format!("{name}/{}", number + 1)));
        Self {
            puffs: std::array::from_fn(|number| frame("smoke", number)),
            flames: std::array::from_fn(|number| frame("flame", number)),
            ripples: std::array::from_fn(|number| frame("ripple", number)),
            sails: std::array::from_fn(|n| shelves.add(sails::turned(&tower, n as f32 / SAIL_FRAMES as f32))),
        }
    }
}
