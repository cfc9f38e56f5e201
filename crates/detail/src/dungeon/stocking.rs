//! Locks and keys, treasure, traps and prowlers.

use super::{Works, add, level::Cut, rooms::Cache};
use crate::{Hold, Lock, Node, NodeId, prelude::*};

const MOST_IN_A_CHEST: usize = 6;
/// In tiles: how far traps keep from each other and from stairs, and how far prowlers do.
const TRAPS_APART: i32 = 5;
const PROWLERS_APART: i32 = 7;
const PROWLERS_FROM_STAIRS: i32 = 12;
const TRIES: usize = 6;

impl Works<'_> {
    /// The strongroom's key is in the furthest chest outside it, and the hoard's key is in the strongroom.
    /// A door whose key has nowhere to lie stays unlocked.
    pub(super) fn hide_keys(&mut self, caches: &[Cache]) {
        for (index, vault) in self.storey.vaults.iter().enumerate() {
            let Some(cache) = caches.iter().find(|cache| cache.vault == index.checked_sub(1)) else {
                continue;
            };
            let (door, difficulty) =
                (self.spot(vault.door), (2 + self.storey.depth / 2 + index as u8).min(5));
            self.interior.locks.insert(door, Lock { difficulty });
            self.put(self.content.delving.key, cache.chest, Some(door));
        }
    }

    /// Treasure already in the rooms counts towards the level's total, so that each level is richer than the last.
    pub(super) fn share_treasure(&mut self, caches: &[Cache]) {
        let (rules, stream) = (&self.content.delving, &mut self.storey.seed.branch("treasure").stream());
        let due =
            (0..self.storey.depth).fold(f32::from(rules.first_worth), |worth, _| worth * rules.growth) as u32;
        let due = due.max(self.treasure_on(self.storey.floor.up()).saturating_mul(4) / 3);
        let mut left = due.saturating_sub(self.treasure_on(self.storey.floor)).max(due / 2);
        for cache in caches {
            match cache.vault {
                None => left -= self.fill(cache.chest, left / 6, stream),
                Some(0) => _ = self.fill(cache.chest, left, stream),
                Some(_) => _ = self.fill(cache.chest, due.saturating_add(due / 2), stream),
            }
        }
    }

    fn treasure_on(&self, floor: Floor) -> u32 {
        let kinds =
            self.interior.nodes().filter(|(_, node)| node.at.floor == floor).map(|(_, node)| node.kind);
        let treasures = kinds.filter(|kind| self.content.delving.treasures.contains(kind));
        treasures.map(|kind| self.worth(kind)).fold(0, u32::saturating_add)
    }

    /// Fills a chest with a few of the most valuable things within `sum`, and returns their worth.
    fn fill(&mut self, chest: NodeId, sum: u32, stream: &mut Stream) -> u32 {
        let (mut treasures, mut spent) = (self.content.delving.treasures.clone(), 0);
        treasures.sort_by_key(|&kind| self.worth(kind));
        for _ in 0..MOST_IN_A_CHEST {
            treasures.retain(|&kind| self.worth(kind) <= sum - spent);
            let Some(&kind) = treasures[treasures.len().saturating_sub(3)..].choose(stream) else { break };
            spent += self.worth(kind);
            self.put(kind, chest, None);
        }
        spent
    }

    fn worth(&self, kind: Id<Detail>) -> u32 {
        self.content.details[kind].worth
    }

    fn put(&mut self, kind: Id<Detail>, chest: NodeId, opens: Option<Spot>) {
        let at = self.interior.node(chest).at;
        self.interior.add_node(Node { hold: Some(Hold::In), opens, ..Node::new(kind, Some(chest), at) });
    }

    /// `in_ten` for every ten chambers, plus one for each level of depth.
    fn quota(&self, in_ten: u8) -> usize {
        let chambers = usize::from(self.storey.level.chambers) - self.storey.set_piece.iter().len();
        let count = (usize::from(in_ten) * chambers).div_ceil(10);
        if in_ten == 0 { 0 } else { count - 1 + usize::from(self.storey.depth) }
    }

    /// Places traps on the busiest tiles, but never where there is no way round.
    pub(super) fn set_traps(&mut self) {
        let (storey, stream) = (self.storey, &mut self.storey.seed.branch("traps").stream());
        let mut clear =
            Grid::from_fn(storey.level.cuts.area(), |tile| storey.level.is_open(tile) && self.is_clear(tile));
        let is_bare = |tile| self.interior.square(self.spot(tile)).is_some_and(|it| it.thing.is_none());
        let is_likely = |tile: Tile| {
            let is_way = |near| matches!(storey.level.cut(near), Cut::Passage | Cut::Door);
            tile.neighbours8().into_iter().any(is_way)
                && storey.level.cut(tile) != Cut::Door
                && tile.neighbours4().into_iter().chain([tile]).all(is_bare)
                && tile.neighbours4().into_iter().filter(|&near| clear[near]).count() > 1
        };
        let mut places: Vec<_> = storey.level.open().filter(|&tile| is_likely(tile)).collect();
        places.shuffle(stream);

        let reach = |clear: &Grid<Tile, bool>| {
            flood(storey.ups[0], clear.area(), |tile| clear[tile]).values().iter().filter(|&&it| it).count()
        };
        let (mut reached, mut taken) = (reach(&clear), storey.stairs().collect::<Vec<_>>());
        let (wanted, stairs) = (self.quota(self.content.delving.traps), taken.len());
        for tile in places.into_iter().take(TRIES * wanted) {
            if taken.len() == stairs + wanted || taken.iter().any(|other| other.steps_to(tile) < TRAPS_APART)
            {
                continue;
            }
            let Some(&trap) = self.kind.traps.choose(stream) else { return };
            clear[tile] = false;
            if reach(&clear) + 1 == reached {
                let (region, at) = (self.region_at(tile), self.spot(tile));
                add(self.interior, self.content.traps[trap].detail, Some(region), at);
                taken.push(tile);
                reached -= 1;
            } else {
                clear[tile] = true;
            }
        }
    }

    /// Gives each prowler a home chamber, far from the stairs.
    pub(super) fn loose_prowlers(&mut self) {
        let (storey, stream) = (self.storey, &mut self.storey.seed.branch("prowlers").stream());
        let kinds = self.kind.prowlers.iter().map(|&kind| &self.content.prowlers[kind]);
        let mut kinds: Vec<_> = kinds.filter(|kind| kind.from_level <= storey.depth).collect();
        kinds.shuffle(stream);
        let is_home =
            |&tile: &Tile| storey.is_open_floor(tile) && storey.walks[tile].is_some() && self.is_clear(tile);
        let mut homes: Vec<_> = storey.level.open().filter(is_home).collect();
        // If every chamber is near stairs, the furthest ones are used.
        let remoteness = |tile: Tile| storey.stairs().map(|stair| stair.steps_to(tile)).min();
        let least =
            homes.iter().map(|&home| remoteness(home)).max().flatten().min(Some(PROWLERS_FROM_STAIRS));
        homes.retain(|&home| remoteness(home) >= least);
        for kind in kinds.into_iter().cycle().take(self.quota(self.content.delving.prowlers)) {
            if homes.is_empty() {
                return;
            }
            let home = homes[stream.random_range(0..homes.len())];
            let (region, at) = (self.region_at(home), self.spot(home));
            add(self.interior, kind.detail, Some(region), at);
            homes.retain(|other| other.steps_to(home) >= PROWLERS_APART);
        }
    }
}
