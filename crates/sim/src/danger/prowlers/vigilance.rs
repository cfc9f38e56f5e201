//! How what a prowler sees and hears rouses it, and how it gives up.

use bevy_ecs::prelude::*;

use super::{Hunt, Prowling, Upshot, Vigilance};
use crate::ground::Ground;

/// The steps that a sleeper takes to get up.
const WAKING: u8 = 2;

impl Prowling {
    /// A first glimpse only stops it, which gives the character one step in which to get out of sight.
    pub(super) fn heed(
        &mut self,
        ground: &mut Ground,
        world: &World,
        hunt: &Hunt,
    ) -> Option<Upshot<'static>> {
        let (was, kind) = (self.vigilance, &hunt.content.prowlers[self.kind]);
        if was == Vigilance::Stunned {
            return None;
        }
        let sees = self.sees(ground, hunt.content, &hunt.quarry);
        let had_seen = std::mem::replace(&mut self.has_seen, sees);
        let Some(trail) = sees.then_some(hunt.quarry.at).or_else(|| self.hears(ground, world, hunt.content))
        else {
            return self.lose_interest();
        };
        // What is blind hunts by ear.
        let is_sure =
            (sees && had_seen) || (kind.sight == 0 && was == Vigilance::Wary && trail == hunt.quarry.at);
        (self.trail, self.patience) = (trail, kind.patience);
        self.facing = self.at.towards(trail).unwrap_or(self.facing);
        match was {
            Vigilance::Wary if is_sure => {
                self.vigilance = Vigilance::Chasing;
                Some(Upshot::Noticed)
            }
            Vigilance::Asleep | Vigilance::Calm => {
                (self.vigilance, self.rest) =
                    (Vigilance::Wary, if was == Vigilance::Asleep { WAKING } else { 1 });
                Some(Upshot::Stirred)
            }
            _ => None,
        }
    }

    fn lose_interest(&mut self) -> Option<Upshot<'static>> {
        // A noise is worth walking all the way to.
        let is_on_its_way = self.vigilance == Vigilance::Wary && !self.at.is_beside(self.trail);
        if !matches!(self.vigilance, Vigilance::Wary | Vigilance::Chasing) || is_on_its_way {
            return None;
        }
        self.patience = self.patience.saturating_sub(1);
        let was = self.vigilance;
        if self.patience == 0 {
            self.vigilance = Vigilance::Calm;
        }
        (self.patience == 0 && was == Vigilance::Chasing).then_some(Upshot::GaveUp)
    }
}
