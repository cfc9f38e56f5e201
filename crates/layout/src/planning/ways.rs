//! Streets whose line the site has already decided: the world's roads, and quays along the water.

use burgage_grid::{Area, Coord, Tile, Vec2};

use super::{
    draft::{Claim, Draft},
    outline::Outline,
};
use crate::{
    StreetKind,
    mask::Mask,
    stretch::{Stretch, line},
};

/// The steps along a ribbon that make one stretch.
const STRIDE: usize = 6;
/// The strides that a quay runs each way from the street that leads to it.
const QUAY_STRIDES: usize = 10;
const MOST_QUAYS: usize = 3;

pub(super) fn world_roads(draft: &mut Draft) -> Vec<Stretch> {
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
pub(super) fn quays(draft: &mut Draft, outline: &Outline) -> Vec<Stretch> {
    let (centre, mut seen, mut quays) = (draft.site.centre, Mask::empty(draft.area()), Vec::new());
    let is_bank = |draft: &Draft, tile: Tile| {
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
            if reached.contains(&from) && line(from, to).all(|tile| !draft.water.has(tile)) {
                reached.push(to);
                quays.push(Stretch::new(from, to, StreetKind::Quay, 3));
            }
        }
    }
    quays.iter().for_each(|&stretch| _ = draft.add(stretch));
    quays
}

/// The middle line of a ribbon of tiles that may fork, as segments that lead away from the start.
fn middle_line(
    start: Tile,
    strides: usize,
    seen: &mut Mask,
    is_ribbon: impl Fn(Tile) -> bool,
) -> Vec<(Tile, Tile)> {
    let (area, mut segments) = (seen.area(), Vec::new());
    seen.insert(start);
    // Each front is a cut across the ribbon, with the point from which the line comes to it.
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
            for branch in clusters(front).into_iter().filter(|_| steps > 1) {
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

/// Splits tiles into groups that touch.
fn clusters(mut tiles: Vec<Tile>) -> Vec<Vec<Tile>> {
    let mut clusters = Vec::new();
    while let Some(first) = tiles.pop() {
        let (mut cluster, mut next) = (vec![first], 0);
        while let Some(&member) = cluster.get(next) {
            cluster.extend(tiles.extract_if(.., |tile| tile.steps_to(member) <= 1));
            next += 1;
        }
        clusters.push(cluster);
    }
    clusters
}
