//! How what a prowler sees and hears rouses it, and how it gives up.

use super::{Hunt, ProwlerMutItem, Upshot, Vigilance};
use crate::prelude::*;

/// The steps that a sleeper takes to get up.
const WAKING: u16 = 2;

impl ProwlerMutItem<'_, '_> {
    /// A first glimpse only stops it, which gives the character one step in which to get out of sight.
    pub(super) fn heed(&mut self, tiles: &TileMap, noises: &Noises, hunt: &Hunt) -> Option<Upshot<'static>> {
        let (was, kind) = (self.mind.vigilance, &hunt.content.prowlers[self.mind.kind]);
        if was == Vigilance::Stunned {
            return None;
        }
        let sees = self.sees(&hunt.quarry, tiles);
        let had_seen = std::mem::replace(&mut self.mind.has_seen, sees);
        let Some(trail) = sees.then_some(hunt.quarry.at).or_else(|| self.hears(noises, tiles)) else {
            return self.lose_interest();
        };
        // What is blind hunts by ear.
        let is_sure =
            (sees && had_seen) || (kind.sight == 0 && was == Vigilance::Wary && trail == hunt.quarry.at);
        (self.mind.trail, self.mind.patience) = (trail, kind.patience);
        self.position.face(trail);
        match was {
            Vigilance::Wary if is_sure => {
                self.mind.vigilance = Vigilance::Chasing;
                Some(Upshot::Noticed)
            }
            Vigilance::Asleep | Vigilance::Calm => {
                (self.mind.vigilance, self.mind.rest) =
                    (Vigilance::Wary, if was == Vigilance::Asleep { WAKING } else { 1 });
                Some(Upshot::Stirred)
            }
            _ => None,
        }
    }

    fn lose_interest(&mut self) -> Option<Upshot<'static>> {
        // A noise is worth walking all the way to.
        let is_on_its_way =
            self.mind.vigilance == Vigilance::Wary && !self.position.at.is_beside(self.mind.trail);
        if !matches!(self.mind.vigilance, Vigilance::Wary | Vigilance::Chasing) || is_on_its_way {
            return None;
        }
        self.mind.patience = self.mind.patience.saturating_sub(1);
        let was = self.mind.vigilance;
        if self.mind.patience == 0 {
            self.mind.vigilance = Vigilance::Calm;
        }
        (self.mind.patience == 0 && was == Vigilance::Chasing).then_some(Upshot::GaveUp)
    }
}
