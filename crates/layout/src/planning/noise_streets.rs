//! Streets put together from pieces that coherent noise chooses.

use noise::{NoiseFn, Perlin};

use super::{
    Quarter,
    draft::PlanDraft,
    grid_streets,
    pieces::{ARM_WEIGHTS, PIECES, edge},
};
use crate::{StreetKind, geometry::clusters, prelude::*};

const WIDTH: i32 = 2;
/// The length of one wave of the noise, in pieces.
const WAVE: f64 = 0.83;
/// Noise above these thresholds counts as true. The centre's is lower, so that few streets are dead ends.
const CENTRE_LEVEL: f64 = -0.62;
const ARM_LEVEL: f64 = -0.06;
/// A piece keeps this far from other streets, the wall and the water.
const CLEARANCE: i32 = 4;
/// The distance from the centre at which a piece counts as being at the town's edge.
const TOWN_EDGE: f32 = 90.0;

type Segment = (Tile, Tile);

pub(super) fn lay(draft: &mut PlanDraft, quarter: Quarter) {
    let meet = |(a, b): Segment, (from, to): Segment| [a, b].contains(&from) || [a, b].contains(&to);
    let (mut strays, mut ends) = (clusters(segments(draft, quarter), meet), Vec::new());
    strays.retain(|fragment| fragment.len() > 1);
    // Joining one fragment may bring another within reach. Fragments that never join are dropped.
    while let Some((index, link)) =
        (0..).zip(&strays).find_map(|(index, stray)| Some((index, link(draft, stray)?)))
    {
        let fragment = strays.swap_remove(index);
        for &(from, to) in std::iter::once(&link).chain(&fragment) {
            draft.lay(from, to, StreetKind::Street, WIDTH);
        }
        ends.extend(loose_ends(&fragment));
    }
    for (end, dir) in ends {
        if let Some(to) = draft.shoot(end, dir, draft.style.piece.get()).and_then(|shot| shot.joins) {
            draft.lay(end, to, StreetKind::Alley, 1);
        }
    }
    grid_streets::voids(draft, quarter);
}

fn segments(draft: &PlanDraft, quarter: Quarter) -> Vec<Segment> {
    let (seed, side, origin) = (draft.site.seed.branch("pieces"), draft.style.piece.get(), draft.hub);
    let noise = Perlin::new(seed.bits() as u32);
    let sample =
        |tile: Tile| noise.get([tile.x, tile.y].map(|along| f64::from(along) / f64::from(side) / WAVE));
    let (near, far) = (draft.style.diagonals.0.get(), draft.style.diagonals.1.get());
    let cell_of = |tile: Tile| Tile::new((tile.x - origin.x) / side, (tile.y - origin.y) / side);
    let cells = Area::spanning(cell_of(draft.area().min), cell_of(draft.area().max()));
    let centres = cells.iter().map(|cell| origin.offset(cell.x * side, cell.y * side));
    let mut segments = Vec::new();
    for centre in centres.filter(|&centre| draft.area().contains(centre) && quarter.has(centre)) {
        let arms = ARM_WEIGHTS.iter().filter(|(arm, _)| sample(edge(centre, side, *arm)) > ARM_LEVEL);
        let sum = usize::from(sample(centre) > CENTRE_LEVEL) + arms.map(|(_, weight)| weight).sum::<usize>();
        let chance = near + (far - near) * (centre.distance(origin) / TOWN_EDGE).min(1.0);
        segments.extend(PIECES[sum].segments(centre, side, seed.at(centre).unit() < chance));
    }
    segments.retain(|&(from, to)| draft.taken.is_clear(Area::spanning(from, to).grown(CLEARANCE)));
    segments
}

/// The shortest straight way from the streets to a fragment.
fn link(draft: &PlanDraft, fragment: &[Segment]) -> Option<Segment> {
    let range = draft.style.piece.get() + CLEARANCE;
    let shots = fragment.iter().flat_map(|&(from, to)| [from, to]).flat_map(Tile::facings);
    let links = shots.filter_map(|(end, dir)| Some((draft.shoot(end, dir, range)?.joins?, end)));
    links.min_by_key(|&(from, to)| from.steps_to(to))
}

/// Where a fragment's streets stop, and the way that they were going.
fn loose_ends(fragment: &[Segment]) -> Vec<(Tile, Dir)> {
    let ends = || fragment.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let loose = ends().filter(|&(_, end)| ends().filter(|&(_, other)| other == end).count() == 1);
    let heading = |(from, end): Segment| {
        let dir = Dir::towards(end.x - from.x, end.y - from.y)?;
        Some((end, if dir.is_diagonal() { dir.turned(1) } else { dir }))
    };
    loose.filter_map(heading).collect()
}
