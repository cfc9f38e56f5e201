//! How nature takes a deserted town back: first its fields and fences, then its streets, and last its masonry.

use super::Canvas;
use crate::{TownTile, Use, prelude::*};

/// How far it has gone at each stage, from 0 to 1.
const STAGES: [f32; crate::OVERGROWTH_STAGES] = [0.2, 0.45, 0.7, 0.92];
/// How much further it has gone with what is only earth or wood.
const HEAD_START: f32 = 0.35;
/// How many tiles across the patches are in which it spreads.
const PATCH: i32 = 5;
/// Of the ground that it has taken: the shares that have a bush and, once it has gone so far, a tree.
const BUSHES: f32 = 0.14;
const TREES: (f32, f32) = (0.12, 0.6);

impl Canvas<'_> {
    pub(super) fn overgrow(&mut self) {
        let Some(&gone) = STAGES.iter().take(self.town.overgrowth.len()).next_back() else { return };
        for tile in self.tiles.area().intersection(self.town.area()).iter() {
            self.tiles[tile] = self.tiles[tile].and_then(|built| self.overgrown(tile, built, gone));
        }
    }

    /// `None` where it is wild again.
    fn overgrown(&self, tile: Tile, built: TownTile, gone: f32) -> Option<TownTile> {
        let (rules, seed) = (&self.content.towns, self.town.plan.seed.branch("overgrowth"));
        let (luck, hardiness) = (seed.at(tile).unit(), hardiness(seed, tile));
        let growth = match seed.at(tile).with(0).unit() {
            // Trees keep to every other row and column, so that they never close a way.
            draw if draw < 4.0 * TREES.0 * (gone - TREES.1).max(0.0) / (1.0 - TREES.1)
                && (tile.x | tile.y) & 1 == 0 =>
            {
                Some(self.content.styles[built.style].tree)
            }
            draw => (draw > 1.0 - BUSHES).then_some(rules.weeds),
        };
        let is_masonry = built.object.is_some_and(|object| {
            let kind = &self.content.tiles[object];
            object == rules.ruined_wall || kind.blocks_movement && kind.blocks_sight
        });
        let (ground, object) = match built.usage {
            _ if built.building.and_then(|id| self.town.building(id)).is_some_and(|it| it.has_roof())
                && !is_outdoors(built) =>
            {
                return Some(built);
            }
            _ if self.is_wet(tile) => (built.ground, built.object.filter(|_| gone < 0.5)),
            _ if is_masonry && hardiness < 0.55 * gone => (None, (luck < 0.6).then_some(rules.fallen_stones)),
            _ if is_masonry && hardiness < gone => (None, Some(rules.ruined_wall)),
            _ if is_masonry => return Some(built),
            Use::Field | Use::Garden | Use::Common | Use::Yard if hardiness < gone + HEAD_START => {
                built.building?;
                (None, growth)
            }
            _ if hardiness < gone => (None, growth.filter(|_| built.usage != Use::Door)),
            _ => (built.ground, built.object.filter(|_| luck > gone + HEAD_START)),
        };
        Some(TownTile { ground, object, ..built })
    }
}

fn is_outdoors(tile: TownTile) -> bool {
    !matches!(tile.usage, Use::Wall | Use::Door | Use::Room)
}

/// From 0 to 1: how long a tile holds out. Neighbours are alike, but not the same.
fn hardiness(seed: Seed, tile: Tile) -> f32 {
    let patch = |x: i32, y: i32| seed.with(1).at(Tile::new(x.div_euclid(PATCH), y.div_euclid(PATCH))).unit();
    let stray = |axis: u64| seed.at(tile).with(axis).below(3) as i32;
    patch(tile.x + stray(1), tile.y + stray(2))
}
