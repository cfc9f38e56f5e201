//! What the watcher has asked to be told of: starred pages, and the kinds of event that pause the game.

use std::collections::BTreeSet;

use burgage_save::GameId;
use burgage_sim::{AffairKind, Category, Event, Importance, Page};
use serde::{Deserialize, Serialize};

/// Stars are kept for so many games, the latest.
const GAMES_KEPT: usize = 30;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Alerts {
    pub(crate) pause_on: BTreeSet<Trigger>,
    stars: Vec<(GameId, BTreeSet<Page>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Trigger {
    War,
    Fighting,
    Upheaval,
    Calamity,
    Achievement,
    Star,
}

impl Trigger {
    pub(crate) const ALL: [(Self, &str); 6] = [
        (Self::War, "War and peace"),
        (Self::Fighting, "Battles, sieges and sacks"),
        (Self::Upheaval, "Revolts and disputed crowns"),
        (Self::Calamity, "Plague, famine and ruin"),
        (Self::Achievement, "Inventions, great works and faiths"),
        (Self::Star, "News of anything starred"),
    ];

    fn of(event: &Event) -> Option<Self> {
        use AffairKind::*;
        Some(match event.category() {
            _ if event.importance() < Importance::Notable => return None,
            Category::Affair(WarDeclared | Peace) => Self::War,
            Category::Affair(Battle | SeaBattle | Siege | Stormed | Sacked) => Self::Fighting,
            Category::Affair(Revolt | Disputed | Usurped | Partition | RealmFell) => Self::Upheaval,
            Category::Plague | Category::Famine | Category::Ruin => Self::Calamity,
            Category::Invention | Category::GreatWork | Category::Affair(FaithFounded | Schism) => {
                Self::Achievement
            }
            _ => return None,
        })
    }
}

impl Alerts {
    pub(crate) fn stars(&self, game: GameId) -> impl Iterator<Item = Page> {
        self.stars.iter().filter(move |stars| stars.0 == game).flat_map(|stars| stars.1.iter().copied())
    }

    /// A great work's page cannot be starred, as its id means nothing outside a game.
    pub(crate) fn toggle_star(&mut self, game: GameId, page: Page) {
        let place = self.stars.iter().position(|stars| stars.0 == game);
        let mut stars = place.map(|place| self.stars.remove(place).1).unwrap_or_default();
        if !stars.remove(&page) && !matches!(page, Page::Work(..)) {
            stars.insert(page);
        }
        self.stars.insert(0, (game, stars));
        self.stars.truncate(GAMES_KEPT);
    }

    /// Anybody's affairs are news of them. A town's must be more than trifles.
    pub(crate) fn is_starred(&self, game: GameId, event: &Event) -> bool {
        let least =
            |page| if matches!(page, Page::Town(_)) { Importance::Notable } else { Importance::Trifling };
        self.stars(game)
            .any(|star| event.importance() >= least(star) && event.pages().any(|page| page == star))
    }

    pub(crate) fn pauses(&self, game: GameId, event: &Event) -> bool {
        Trigger::of(event).is_some_and(|trigger| self.pause_on.contains(&trigger))
            || (self.pause_on.contains(&Trigger::Star) && self.is_starred(game, event))
    }
}
