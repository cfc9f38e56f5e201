//! Reserves large lots for compounds: inside the wall where there is room, and otherwise outside it.

use super::{
    districts::Districts,
    draft::{Claim, PlanDraft},
    key_sites::cheapest,
    outline::Outline,
    wall::Circuit,
};
use crate::{StreetKind, prelude::*, stretch::Stretch};

/// The frontages and depths that are tried, best first. Each lot tries one of the lists.
const SIZES: [[(i32, i32); 3]; 4] = [
    [(29, 28), (26, 26), (24, 24)],
    [(33, 24), (28, 24), (24, 24)],
    [(24, 33), (24, 28), (24, 24)],
    [(26, 24), (24, 26), (24, 24)],
];
/// The preferred distance of each from the central square. The nearest is built first.
const DISTANCES: [f32; 4] = [28.0, 44.0, 58.0, 70.0];
/// The least distance between two compounds, so that houses come between them.
const APART: f32 = 56.0;
/// A town gets one such lot inside the wall for this many dry tiles there.
const TILES_EACH: usize = 5500;
/// From a compound to the middle of the street inside the wall, which is not yet laid.
const WALL_STREET: i32 = 3;

/// Runs before the highways branch, as they would leave no block large enough.
pub(super) fn reserve_inside(
    draft: &mut PlanDraft,
    outline: &Outline,
    circuit: &Circuit,
    districts: &Districts,
) {
    let is_inside = |tile: Tile| outline.encloses(tile);
    let coarse = draft.area().iter().step_by(7).filter(|&tile| is_inside(tile) && !draft.water.has(tile));
    let count = (7 * coarse.count() / TILES_EACH).max(1);
    reserve(draft, districts, count, is_inside, |_, lot| {
        outline.encloses(lot.centre()) && circuit.street_spine.is_clear(lot.grown(WALL_STREET))
    });
}

pub(super) fn reserve_outside(draft: &mut PlanDraft, outline: &Outline, districts: &Districts) {
    let is_outside = |tile: Tile| !outline.encloses(tile);
    // A compound needs a way all round it, which the town wall would close.
    reserve(draft, districts, DISTANCES.len(), is_outside, |draft, lot| {
        lot.grown(1).iter().all(|tile| draft.claim(tile) != Claim::Rampart)
    });
}

/// Brings the number of lots up to `count`, as far as it can.
fn reserve(
    draft: &mut PlanDraft,
    districts: &Districts,
    count: usize,
    may_front: impl Fn(Tile) -> bool,
    allows: impl Fn(&PlanDraft, Area<Tile>) -> bool,
) {
    let square = draft.stretches[0].bounds();
    let lots = draft.lots.iter().filter(|lot| lot.zone == Zone::Compound);
    let mut kept: Vec<_> = lots.map(|lot| lot.area.centre()).collect();
    for distance in DISTANCES.into_iter().take(count).skip(kept.len()) {
        let cost = |tile: Tile| {
            let crowding: f32 = kept.iter().map(|other| (APART - other.distance(tile)).max(0.0)).sum();
            let from_square = square.clamp(tile).distance(tile);
            (from_square - distance).abs() + 4.0 * (DISTANCES[0] - from_square).max(0.0) + crowding
        };
        let is_street = |stretch: &Stretch| {
            !matches!(stretch.kind, StreetKind::Square | StreetKind::Pier) && may_front(stretch.to)
        };
        let sizes = draft.site.seed.branch("compound").with(kept.len() as u64).pick(SIZES);
        let Some(berth) = cheapest(draft, &sizes, is_street, |lot| allows(draft, lot), cost) else { return };
        let middle = berth.frame.whole().centre();
        draft.add_lot(berth, Zone::Compound, districts.at(middle));
        kept.push(middle);
    }
}
