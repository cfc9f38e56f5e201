//! Plans crofts: the small fields round a town, which move outwards as it builds over them.

use super::draft::{Claim, PlanDraft};
use crate::{
    geometry::{clipped, rows},
    mask::Mask,
    plan::Croft,
    prelude::*,
};

/// The largest croft at the centre, in tiles, and what each tile of distance adds to that.
const LARGEST: (f32, f32) = (170.0, 2.2);
const SMALLEST: usize = 32;
/// Ground larger than this is cut at a slight angle, so that groups of fields differ in direction.
const FURLONG: f32 = 1800.0;
const SKEW: f32 = 0.22;
/// How many times as long as wide a croft tends to be.
const OBLONG: f32 = 1.6;
/// The width of the wild strip between two crofts.
const BALK: f32 = 1.1;
const SHORE: i32 = 3;
/// The share of crofts that are left wild.
const FALLOW: f32 = 0.1;
/// The largest random factor on a croft's distance, which makes the edge of the farmland ragged.
const WHIM: f32 = 1.3;

/// Divides the ground between the highways into crofts, in the order in which they are used.
pub(super) fn parcels(draft: &PlanDraft, grain: Vec2) -> Vec<Croft> {
    let (rng, area, centre) = (&mut draft.stream("crofts"), draft.area(), draft.site.centre.centre());
    let reach = area.width.min(area.height) as f32 / 2.0;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let whole = corners.map(|corner| centre + grain.rotate(Vec2::from(corner)) * reach);
    let (mut parcels, mut undivided) = (Vec::new(), vec![(whole.to_vec(), grain)]);
    while let Some((ring, grain)) = undivided.pop() {
        let distance = (ring.iter().sum::<Vec2>() / ring.len() as f32).distance(centre);
        if extent(&ring, grain).1 * extent(&ring, grain.perp()).1 > LARGEST.0 + LARGEST.1 * distance {
            undivided.extend(halves(&ring, grain, rng).into_iter().filter(|(half, _)| half.len() > 2));
        } else if distance < reach && rng.random::<f32>() >= FALLOW {
            let remoteness = distance * rng.random_range(1.0..WHIM);
            parcels.extend(tillable(draft, &ring).map(|tiles| (remoteness, tiles)));
        }
    }
    parcels.sort_by(|a, b| a.0.total_cmp(&b.0));
    parcels.into_iter().map(|(_, tiles)| Croft { tiles, lots: Vec::new() }).collect()
}

/// Where a ring starts along an axis, and how far it runs.
fn extent(ring: &[Vec2], axis: Vec2) -> (f32, f32) {
    let along = || ring.iter().map(|corner| corner.dot(axis));
    let start = along().fold(f32::MAX, f32::min);
    (start, along().fold(f32::MIN, f32::max) - start)
}

fn halves(ring: &[Vec2], grain: Vec2, rng: &mut Stream) -> [(Vec<Vec2>, Vec2); 2] {
    let (length, width) = (extent(ring, grain).1, extent(ring, grain.perp()).1);
    let is_large = length * width > FURLONG;
    let axis = if length > width * if is_large { 1.0 } else { OBLONG } { grain } else { grain.perp() };
    let axis =
        axis.rotate(Vec2::new(1.0, if is_large { rng.random_range(-SKEW..SKEW) } else { 0.0 })).normalize();
    let (start, run) = extent(ring, axis);
    let cut = start + run * rng.random_range(0.38..0.62);
    [1.0, -1.0].map(|side| {
        let turned = if rng.random() { axis } else { axis.perp() };
        (clipped(ring, axis * side, cut * side + BALK / 2.0), if is_large { turned } else { grain })
    })
}

/// The free ground in a ring, less any strip too narrow to plough.
fn tillable(draft: &PlanDraft, ring: &[Vec2]) -> Option<Mask> {
    let bounds = Area::bounding(ring.iter().copied().map(Tile::containing))?;
    if bounds.width > u64::BITS as i32 || !draft.area().encloses(bounds.grown(SHORE)) {
        return None;
    }
    let is_dry = draft.water.is_clear(bounds.grown(SHORE));
    let is_free = |tile: Tile| {
        matches!(draft.claim(tile), Claim::Free | Claim::Apron | Claim::Lot)
            && !draft.rough.has(tile)
            && (is_dry || draft.water.is_clear(Area::around(tile, SHORE)))
    };
    // A word for each row, with an empty one above and below.
    let mut free = vec![0_u64; bounds.height as usize + 2];
    for run in rows(ring, bounds) {
        let row = &mut free[(run.min.y - bounds.min.y) as usize + 1];
        for x in (run.min.x..=run.max().x).filter(|&x| is_free(Tile::new(x, run.min.y))) {
            *row |= 1 << (x - bounds.min.x);
        }
    }
    let shrunk = free.windows(3).map(|rows| rows[0] & rows[1] & rows[2]).map(|row| row & row << 1 & row >> 1);
    let cores: Vec<_> = [0].into_iter().chain(shrunk).chain([0]).collect();
    let regrown =
        cores.windows(3).map(|rows| rows[0] | rows[1] | rows[2]).map(|row| row | row << 1 | row >> 1);
    let tilled = Mask::from_rows(bounds, regrown);
    (tilled.len() >= SMALLEST).then_some(tilled)
}
