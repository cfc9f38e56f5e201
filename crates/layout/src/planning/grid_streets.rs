//! Adds axis-aligned streets wherever ground is too far from a street.

use std::ops::RangeInclusive;

use super::{
    Quarter,
    districts::Districts,
    draft::{Claim, PlanDraft, Shot},
};
use crate::{StreetKind, prelude::*};

/// A street shorter than this is an alley.
const SHORTEST_STREET: i32 = 20;
const SHORTEST_DEAD_END: i32 = 10;
const LONGEST_CUT: i32 = 64;
/// The depth of the lots at the end of a dead end.
const LAST_LOT: i32 = 6;
const FIELD_BLOCKS: RangeInclusive<i32> = 22..=30;

struct Cuts<'a> {
    districts: &'a Districts,
    /// The least thickness of a block, before its district adds to that.
    blocks: RangeInclusive<i32>,
    /// The least length of a block, as a multiple of its thickness.
    oblong: f32,
    /// Where the middle of a new street may lie, and where its ends may.
    wants: &'a dyn Fn(Tile) -> bool,
    allows: &'a dyn Fn(Tile) -> bool,
    /// If set, streets may lie only on a grid with this spacing east and south.
    lattice: Option<(i32, i32)>,
    is_lane: bool,
}

pub(super) fn side_streets(draft: &mut PlanDraft, quarter: Quarter) {
    let districts = quarter.districts;
    let (blocks, wants) = (draft.style.blocks.numbers(), &|tile| quarter.has(tile));
    let allows = &|tile| !districts.is_country(tile);
    if draft.style.chessboard {
        let seed = draft.site.seed.branch("chessboard");
        let short = blocks.start() + 2 + seed.below(blocks.clone().count()) as i32;
        let long = short + 6 * seed.with(1).below(3) as i32 + 5;
        let lattice = Some(if seed.with(2).unit() < 0.5 { (short, long) } else { (long, short) });
        cut(draft, &Cuts { districts, blocks: 6..=6, oblong: 1.0, wants, allows, lattice, is_lane: false });
    }
    cut(draft, &Cuts { districts, blocks, oblong: 1.7, wants, allows, lattice: None, is_lane: false });
}

/// Adds streets where the noise planner left none.
pub(super) fn voids(draft: &mut PlanDraft, quarter: Quarter) {
    let districts = quarter.districts;
    let (wants, allows) = (&|tile| quarter.has(tile), &|tile| !districts.is_country(tile));
    let blocks = draft.style.blocks.numbers();
    cut(draft, &Cuts { districts, blocks, oblong: 1.2, wants, allows, lattice: None, is_lane: false });
}

pub(super) fn field_lanes(draft: &mut PlanDraft, districts: &Districts) {
    let (blocks, wants) = (FIELD_BLOCKS, &|tile| districts.is_country(tile));
    cut(draft, &Cuts { districts, blocks, oblong: 1.5, wants, allows: wants, lattice: None, is_lane: true });
}

/// Tries to branch from every street, the new ones included.
fn cut(draft: &mut PlanDraft, cuts: &Cuts) {
    let mut next = 0;
    while let Some(&stretch) = draft.stretches.get(next) {
        next += 1;
        if stretch.kind == StreetKind::Pier || !(cuts.allows)(stretch.from) && !(cuts.allows)(stretch.to) {
            continue;
        }
        for from in stretch.spine().skip(1) {
            for dir in Dir::CARDINAL.into_iter().filter(|&dir| stretch.has_side(dir)) {
                if let Some((to, length)) = cuts.try_from(draft, from, dir) {
                    let (kind, width) = match length {
                        _ if cuts.is_lane => (StreetKind::Lane, 1),
                        _ if cuts.lattice.is_some() => (StreetKind::Street, 2),
                        SHORTEST_STREET.. => (StreetKind::Street, 2),
                        _ => (StreetKind::Alley, 1),
                    };
                    draft.lay(from, to, kind, width);
                }
            }
        }
    }
}

impl Cuts<'_> {
    /// The end and the length of a street from here, if one would leave good blocks on both sides.
    fn try_from(&self, draft: &PlanDraft, from: Tile, dir: Dir) -> Option<(Tile, i32)> {
        let ((dx, dy), centre) = (dir.offset(), draft.hub);
        if let Some((east, south)) = self.lattice
            && (if dx == 0 { (from.x - centre.x) % east } else { (from.y - centre.y) % south }) != 0
        {
            return None;
        }
        let ahead = from.offset(dx * 7, dy * 7);
        let more = self.lattice.map_or(self.districts.kind_at(draft.content, ahead).blocks.get(), |_| 0);
        let thickness =
            self.blocks.start() + more + draft.site.seed.at(from).below(self.blocks.clone().count()) as i32;
        // A cheap test first, which nearly every try fails.
        if !has_room(draft, ahead, dir, thickness * 2 / 3) {
            return None;
        }
        let Shot { start, length, joins } = draft.shoot(from, dir, LONGEST_CUT)?;
        let along = |steps: i32| start.offset(dx * steps, dy * steps);
        let allowed = (0..length).take_while(|&steps| (self.allows)(along(steps))).count() as i32;
        let (to, length) = match joins {
            Some(to) if allowed + LAST_LOT >= length => (to, length),
            _ if allowed - LAST_LOT >= SHORTEST_DEAD_END => (along(allowed - LAST_LOT), allowed - LAST_LOT),
            _ => return None,
        };
        let room =
            thickness.max(((thickness * thickness) as f32 * self.oblong) as i32 / length.max(thickness));
        let roomy = (1..=5).filter(|n| has_room(draft, along(length * n / 6), dir, room)).count();
        (roomy >= 4 && (self.wants)(along(length / 2))).then_some((to, length))
    }
}

/// Whether two rows of lots fit between a tile and the next street on each side, or one row before anything else.
fn has_room(draft: &PlanDraft, tile: Tile, dir: Dir, room: i32) -> bool {
    let (dx, dy) = dir.offset();
    [1, -1].into_iter().all(|side| {
        let mut claims = (0..=room).map(|n| (n, draft.claim(tile.offset(n * side * dy, n * side * dx))));
        match claims.find(|(_, claim)| !matches!(claim, Claim::Free | Claim::Apron)) {
            None => true,
            Some((_, Claim::Street)) => false,
            Some((steps, _)) => steps > room / 2,
        }
    })
}
