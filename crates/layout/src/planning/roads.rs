//! Lays the streets that the site dictates: the world's roads, and quays along the water.

use super::bridges;
use super::draft::PlanDraft;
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

/// Follows the world's roads from the centre of the site.
pub(super) fn world_roads(draft: &mut PlanDraft, kind: StreetKind) -> Vec<Stretch> {
    let (site, mut seen) = (draft.site, Mask::empty(draft.area()));
    let is_road = |tile: Tile| {
        tile.steps_to(site.centre) <= 2 && !draft.water.has(tile)
            || site.ground.get(tile).is_some_and(|ground| ground.is_road())
    };
    let line = middle_line(site.centre, usize::MAX, &mut seen, is_road);
    lay(draft, line, kind)
}

/// Follows each of the world's roads that crosses some ground and is no street yet.
pub(super) fn roads_over(draft: &mut PlanDraft, is_wanted: impl Fn(Tile) -> bool) -> Vec<Vec<Stretch>> {
    let (site, mut seen, mut roads) = (draft.site, Mask::empty(draft.area()), Vec::new());
    for (start, _) in site.ground.iter().filter(|(_, ground)| ground.is_road()) {
        let is_road = |tile: Tile| {
            site.ground[tile].is_road()
                && is_wanted(tile)
                && Area::around(tile, 1).iter().all(|near| draft.owner(near).is_none())
        };
        if !seen.has(start) && is_road(start) {
            let line = middle_line(start, usize::MAX, &mut seen, is_road);
            roads.push(lay(draft, line, StreetKind::Highway));
        }
    }
    roads
}

fn lay(draft: &mut PlanDraft, line: Vec<(Tile, Tile)>, kind: StreetKind) -> Vec<Stretch> {
    // A segment that ends on a bridge is carried on to the far bank.
    let (mut afloat, mut roads) = (Vec::<(Tile, Tile)>::new(), Vec::new());
    for (from, to) in line {
        let from = afloat.iter().find(|before| before.1 == from).map_or(from, |before| before.0);
        match draft.water.has(to) {
            true => afloat.push((from, to)),
            false => roads.extend(bridges::squared(draft, Stretch::new(from, to, kind, 3))),
        }
    }
    roads.retain(|stretch| !draft.masonry.has_any(stretch.spine()) && draft.is_off_lots(stretch));
    roads.iter().for_each(|&stretch| _ = draft.add(stretch));
    roads
}

/// Follows the shore both ways from the places nearest the centre where a street comes down to it.
pub(super) fn quays(draft: &mut PlanDraft, is_in_town: impl Fn(Tile) -> bool) -> Vec<Stretch> {
    let (centre, mut seen, mut quays) = (draft.site.centre, Mask::empty(draft.area()), Vec::new());
    let is_bank = |draft: &PlanDraft, tile: Tile| {
        !draft.water.is_clear(Area::around(tile, 3))
            && !draft.water.has(tile)
            && is_in_town(tile)
            && draft.is_unobstructed(std::iter::once(tile))
    };
    let mut landings: Vec<_> =
        draft.stretches.iter().flat_map(Stretch::spine).filter(|&tile| is_bank(draft, tile)).collect();
    landings.sort_by_key(|tile| tile.distance(centre) as i32);
    for _ in 0..MOST_QUAYS {
        let Some(&landing) = landings.iter().find(|&&tile| !seen.has(tile)) else { break };
        let mut reached = vec![landing];
        for (from, to) in middle_line(landing, QUAY_STRIDES, &mut seen, |tile| is_bank(draft, tile)) {
            if reached.contains(&from)
                && !draft.water.has_any(line(from, to))
                && draft.is_off_lots(&Stretch::new(from, to, StreetKind::Quay, 3))
            {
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
