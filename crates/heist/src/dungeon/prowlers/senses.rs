//! What a prowler sees and hears. It needs no light.

use burgage_actors::Gaze;

use super::{ProwlerMutItem, Prowling, Vigilance};
use crate::{character::Thief, prelude::*};

/// One who hides this near to a prowler that is watching them is not hidden from it.
const TOO_LATE_TO_HIDE: i32 = 2;

/// The character, as prowlers find them.
pub(crate) struct Quarry {
    pub(super) at: Spot,
    is_hidden: bool,
    is_sneaking: bool,
}

impl Quarry {
    pub(crate) fn of(at: Spot, thief: &Thief) -> Self {
        Self { at, is_hidden: thief.is_hidden_at(at), is_sneaking: thief.is_sneaking }
    }
}

impl Prowling {
    /// With its range. It looks all round in a chase, and even a blind one feels what it is about to touch.
    fn gaze(&self, eye: Position, quarry: &Quarry, content: &Content) -> Option<(Gaze, i32)> {
        let sight = i32::from(content.prowlers[self.kind].sight);
        let range = match self.vigilance {
            Vigilance::Asleep | Vigilance::Stunned => return None,
            Vigilance::Calm | Vigilance::Wary if quarry.is_sneaking => sight * 2 / 3,
            _ => sight,
        };
        Some((Gaze { eye, is_all_round: self.vigilance == Vigilance::Chasing }, range.max(1)))
    }

    pub(crate) fn watched_tiles(&self, eye: Position, quarry: &Quarry, tiles: &TileMap) -> Vec<Tile> {
        let seen =
            self.gaze(eye, quarry, tiles.content()).map(|(gaze, range)| gaze.tiles(range, |_| range, tiles));
        seen.into_iter().flatten().map(|(tile, _)| tile).collect()
    }
}

impl ProwlerMutItem<'_, '_> {
    pub(super) fn sees(&self, quarry: &Quarry, tiles: &TileMap) -> bool {
        let saw_them_hide = self.mind.has_seen && self.position.at.steps_to(quarry.at) <= TOO_LATE_TO_HIDE;
        let is_visible = !quarry.is_hidden || saw_them_hide;
        let gaze = self.mind.gaze(*self.position, quarry, tiles.content()).filter(|_| is_visible);
        gaze.is_some_and(|(gaze, range)| gaze.sees(quarry.at, range, tiles).is_some())
    }

    /// Where the loudest noise that reaches it was made.
    pub(super) fn hears(&self, noises: &Noises, tiles: &TileMap) -> Option<Spot> {
        let heard = noises.sounding().iter().filter(|&&noise| self.ears.hear(noise, self.position.at, tiles));
        heard.min_by_key(|noise| std::cmp::Reverse(noise.reach)).map(|noise| noise.at)
    }
}
