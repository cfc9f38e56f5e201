//! What a prowler sees and hears. It needs no light.

use bevy_ecs::prelude::*;
use burgage_content::Content;
use burgage_grid::{Coord, Spot, Tile};

use super::prowlers::{Prowling, Vigilance};
use crate::{ground::Ground, stealth};

/// One who hides this near to a prowler that is watching them is not hidden from it.
const TOO_LATE_TO_HIDE: i32 = 2;

/// The character, as prowlers find them.
pub(super) struct Quarry {
    pub(super) at: Spot,
    is_hidden: bool,
    is_sneaking: bool,
}

impl Quarry {
    pub(super) fn of(world: &World, at: Spot) -> Self {
        Self { at, is_hidden: stealth::is_hidden(world), is_sneaking: stealth::is_sneaking(world) }
    }
}

impl Prowling {
    /// It looks ahead in a wedge, or all round in a chase, and even a blind one feels what it is about to touch.
    pub(super) fn gaze(&self, ground: &mut Ground, content: &Content, quarry: &Quarry) -> Vec<Tile> {
        let sight = i32::from(content.prowlers[self.kind].sight);
        let reach = match self.vigilance {
            Vigilance::Asleep | Vigilance::Stunned => return Vec::new(),
            Vigilance::Calm | Vigilance::Wary if quarry.is_sneaking => sight * 2 / 3,
            _ => sight,
        };
        let (eye, (fx, fy)) = (self.at.tile, self.facing.offset());
        let is_ahead = |tile: Tile| {
            let (dx, dy) = (tile.x - eye.x, tile.y - eye.y);
            let (along, across) = (dx * fx + dy * fy, dx * fy - dy * fx);
            self.vigilance == Vigilance::Chasing || 3 * along >= 2 * across.abs()
        };
        let view = ground.view(self.at, reach.max(1));
        view.iter().filter(|&(tile, &is_seen)| is_seen && is_ahead(tile)).map(|(tile, _)| tile).collect()
    }

    pub(super) fn sees(&self, ground: &mut Ground, content: &Content, quarry: &Quarry) -> bool {
        let distance = self.at.tile.steps_to(quarry.at.tile);
        (!quarry.is_hidden || (self.has_seen && distance <= TOO_LATE_TO_HIDE))
            && distance <= content.prowlers[self.kind].sight.max(1).into()
            && self.gaze(ground, content, quarry).contains(&quarry.at.tile)
    }

    /// The loudest noise of this step that reaches it, by a way that is not too roundabout.
    pub(super) fn hears(&self, ground: &mut Ground, world: &World, content: &Content) -> Option<Spot> {
        let hearing = f32::from(content.prowlers[self.kind].hearing) / 100.0;
        let mut noises: Vec<_> =
            stealth::noises(world).iter().map(|noise| (noise.at, f32::from(noise.reach) * hearing)).collect();
        noises.retain(|&(at, reach)| at.floor == self.at.floor && at.tile.distance(self.at.tile) < reach);
        noises.sort_by(|a, b| b.1.total_cmp(&a.1));
        let carries = |&(at, reach): &(Spot, f32)| {
            ground
                .find_way_near(self.at, at, 1, crate::ground::Keys::All)
                .is_some_and(|way| (way.len() - 1) as f32 <= 2.0 * reach)
        };
        noises.into_iter().find(carries).map(|(at, _)| at)
    }
}
