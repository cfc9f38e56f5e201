//! Lays the streets that the site dictates: the world's roads, and quays along the water.

use super::{
    draft::{Claim, PlanDraft},
    outline::Outline,
};
use crate::{
    StreetKind,
    geometry::clusters,
    mask::Mask,
    prelude::*,
    stretch::{Stretch, line},
};

/// The length of one stretch, in steps along a road or a shore.
const STRIDE: usize = 6;
/// How many stretches a quay runs each way from the street that leads to it.
const QUAY_STRIDES: usize = 10;
const MOST_QUAYS: usize = 3;

pub(super) fn world_roads(draft: &mut PlanDraft) -> Vec<Stretch> {
    let (site, mut seen) = (draft.site, Mask::empty(draft.area()));
    let is_road = |tile: Tile| {
        tile.steps_to(site.centre) <= 2 && !draft.water.has(tile)
            || site.ground.get(tile).is_some_and(|ground| ground.is_road())
    };
    let roads: Vec<_> = (middle_line(site.centre, usize::MAX, &mut seen, is_road).into_iter())
        .map(|(from, to)| Stretch::new(from, to, StreetKind::Highway, 3))
        .collect();
    roads.iter().for_each(|&stretch| _ = draft.add(stretch));
    roads
}

/// Follows the shore both ways from the places nearest the centre where a street comes down to it.
pub(super) fn quays(draft: &mut PlanDraft, outline: &Outline) -> Vec<Stretch> {
    let (centre, mut seen, mut quays) = (draft.site.centre, Mask::empty(draft.area()), Vec::new());
    let is_bank = |draft: &PlanDraft, tile: Tile| {
        !draft.water.is_clear(Area::around(tile, 3))
            && !draft.water.has(tile)
            && outline.encloses(tile)
            && draft.claim(tile) != Claim::Rampart
    };
    let mut landings: Vec<_> =
        draft.stretches.iter().flat_map(Stretch::spine).filter(|&tile| is_bank(draft, tile)).collect();
    landings.sort_by_key(|tile| tile.distance(centre) as i32);
    for _ in 0..MOST_QUAYS {
        let Some(&landing) = landings.iter().find(|&&tile| !seen.has(tile)) else { break };
        let mut reached = vec![landing];
        for (from, to) in middle_line(landing, QUAY_STRIDES, &mut seen, |tile| is_bank(draft, tile)) {
            if reached.contains(&from) && !draft.water.has_any(line(from, to)) {
                reached.push(to);
                quays.push(Stretch::new(from, to, StreetKind::Quay, 3));
            }
        }
    }
    quays.iter().for_each(|&stretch| _ = draft.add(stretch));
    quays
}

/// The middle line of a band of tiles that may fork, as segments that lead away from the start.
fn middle_line(
    start: Tile,
    strides: usize,
    seen: &mut Mask,
    is_ribbon: impl Fn(Tile) -> bool,
) -> Vec<(Tile, Tile)> {
    let (area, mut segments) = (seen.area(), Vec::new());
    seen.insert(start);
    // Each front is a cross-section of the band, with the last point of the line that leads to it.
    let mut fronts = vec![(start, vec![start])];
    for _ in 0..strides {
        for (from, mut front) in std::mem::take(&mut fronts) {
            let mut steps = 0;
            while steps < STRIDE {
                let mut next = Vec::new();
                for tile in front.iter().flat_map(|tile| tile.neighbours8()) {
                    if area.contains(tile) && !seen.has(tile) && is_ribbon(tile) {
                        seen.insert(tile);
                        next.push(tile);
                    }
                }
                if next.is_empty() {
                    break;
                }
                (front, steps) = (next, steps + 1);
            }
            let branches = clusters(front, |a: Tile, b: Tile| a.steps_to(b) <= 1);
            for branch in branches.into_iter().filter(|_| steps > 1) {
                let middle = branch.iter().map(|tile| tile.centre()).sum::<Vec2>() / branch.len() as f32;
                let nearest = branch.iter().min_by_key(|tile| (tile.centre().distance(middle) * 8.0) as i32);
                let to = nearest.copied().unwrap_or(from);
                segments.push((from, to));
                fronts.push((to, branch));
            }
        }
        if fronts.is_empty() {
            break;
        }
    }
    segments
}
