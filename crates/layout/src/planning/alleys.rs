//! Adds an alley or a lane into each block that is too deep for its lots to fill.

use super::{Extent, districts::Districts, draft::PlanDraft};
use crate::{StreetKind, prelude::*};

/// Blocks are sampled once in this many tiles.
const SOUNDING: i32 = 2;
const LONGEST: i32 = 48;
/// The chance that an alley runs right through its block, where it can.
const THROUGH: f32 = 0.5;

struct Rule {
    kind: StreetKind,
    /// The clear distance, diagonally and along the axes, that marks a tile as unused ground.
    void: (i32, i32),
    /// The ground left between a dead end and whatever lies beyond it.
    short_by: i32,
}

pub(super) fn open_blocks(draft: &mut PlanDraft, districts: &Districts, extent: Extent) {
    let town = Rule { kind: StreetKind::Alley, void: (6, 10), short_by: 6 };
    let country = Rule { kind: StreetKind::Lane, void: (12, 19), short_by: 9 };
    let area = draft.area();
    let lattice = Area::new(Tile::default(), area.width / SOUNDING, area.height / SOUNDING);
    let rule = |tile: Tile| if districts.is_country(tile) { &country } else { &town };
    // A district with deep gardens keeps more ground behind its houses.
    let is_void = |draft: &PlanDraft, tile: Tile, more: i32| {
        rule(tile).is_void(draft, tile, more + districts.kind_at(draft.content, tile).blocks.get() / 2)
    };
    // The country is sampled more sparsely than the town.
    let is_sampled = |tile: Tile| {
        !districts.is_country(tile)
            || extent == Extent::WithFarms && (tile.x - area.min.x) % 6 + (tile.y - area.min.y) % 6 == 0
    };
    let tiles = lattice.iter().map(|at| area.min.offset(at.x * SOUNDING, at.y * SOUNDING));
    let mut voids: Vec<_> = tiles.filter(|&tile| is_sampled(tile) && is_void(draft, tile, 0)).collect();
    // The deepest come first, so that an alley finds the middle of its block.
    voids.sort_by_cached_key(|&tile| (1..5).find(|&more| !is_void(draft, tile, more)).map(|more| 5 - more));
    for tile in voids {
        if is_void(draft, tile, 0) {
            rule(tile).drive(draft, tile);
        }
    }
}

impl Rule {
    fn is_void(&self, draft: &PlanDraft, tile: Tile, more: i32) -> bool {
        let (corner, arm) = (self.void.0 + more, self.void.1 + more);
        let arms = [(arm, 0), (0, arm)].map(|(x, y)| Area::spanning(tile.offset(-x, -y), tile.offset(x, y)));
        [Area::around(tile, corner), arms[0], arms[1]].into_iter().all(|area| draft.taken.is_clear(area))
    }

    fn drive(&self, draft: &mut PlanDraft, middle: Tile) {
        let shots = Dir::CARDINAL.map(|dir| draft.shoot(middle, dir, LONGEST));
        let ways_in = (0..4).filter_map(|n| Some((n, shots[n]?.joins?)));
        let Some((n, from)) = ways_in.min_by_key(|(_, from)| from.steps_to(middle)) else { return };
        let Some(onward) = shots[(n + 2) % 4] else { return };
        let beyond = (onward.length - self.short_by).clamp(0, 2 * self.void.1);
        let through = onward.joins.filter(|_| draft.site.seed.at(middle).unit() < THROUGH);
        draft.lay(from, through.unwrap_or(middle.ahead(Dir::CARDINAL[n].opposite(), beyond)), self.kind, 1);
    }
}
