//! Takes streets squarely over rivers, and adds bridges wherever a quay faces a street across one.

use super::draft::{Claim, PlanDraft};
use crate::{
    SiteTile, StreetKind,
    prelude::*,
    stretch::{Stretch, line},
};

/// From the middle of one street to the middle of the other.
const LONGEST: usize = 18;
const APART: f32 = 26.0;
/// How far a bridge may be from where a street meant to cross, and how long it may be from the middle to one end.
const SLIDE: i32 = 5;
const LONGEST_HALF: usize = 20;
/// What a tile of new deck costs, in tiles of street.
const DECK: usize = 4;

pub(super) fn link_banks(draft: &mut PlanDraft, is_in_town: impl Fn(Tile) -> bool) {
    let spines = |is_quay: bool| {
        let stretches = draft.stretches.iter().filter(move |it| (it.kind == StreetKind::Quay) == is_quay);
        stretches.flat_map(Stretch::spine)
    };
    let mut bridged: Vec<_> = spines(false).filter(|&tile| draft.water.has(tile)).collect();
    let starts = spines(true).filter(|&tile| is_in_town(tile)).flat_map(Tile::facings);
    let mut crossings: Vec<_> =
        starts.filter_map(|(from, dir)| Some((from, far_bank(draft, from, dir)?))).collect();
    crossings.sort_by_key(|&(from, to)| from.steps_to(to));
    for (from, to) in crossings {
        if bridged.iter().all(|other| other.distance(from) >= APART) {
            draft.add(Stretch::new(from, to, StreetKind::Street, 2));
            bridged.push(from);
        }
    }
}

/// The first street beyond the river, in a straight line.
fn far_bank(draft: &PlanDraft, from: Tile, dir: Dir) -> Option<Tile> {
    let way = from.ray(dir).take(LONGEST);
    let may_cross = |&tile: &Tile| match draft.claim(tile) {
        Claim::Water => draft.site.ground.get(tile) == Some(&SiteTile::River),
        claim => matches!(claim, Claim::Free | Claim::Street),
    };
    let mut beyond = way.take_while(may_cross).skip_while(|&tile| !draft.water.has(tile));
    beyond.find(|&tile| !draft.water.has(tile) && draft.spine(tile).is_some())
}

/// The stretches that take a street between two points. Where it crosses water, that is along an axis if it can be.
pub(super) fn squared(draft: &PlanDraft, street: Stretch) -> Vec<Stretch> {
    let wet: Vec<_> = street.spine().filter(|&tile| draft.water.has(tile)).collect();
    let Some(reach) = Area::bounding(wet) else { return vec![street] };
    let is_passable =
        |tile: Tile| draft.area().contains(tile) && !matches!(draft.claim(tile), Claim::Lot | Claim::Rampart);
    let is_dry = |from, to| line(from, to).all(|tile| is_passable(tile) && !draft.water.has(tile));
    let span = |(middle, dir): (Tile, Dir)| {
        let is_ashore = |tile: &Tile| (-1..=1).all(|side| !draft.water.has(tile.ahead(dir.turned(2), side)));
        let end =
            |dir: Dir| middle.ray(dir).take(LONGEST_HALF).take_while(|&it| is_passable(it)).find(is_ashore);
        let (from, to) = (end(dir.opposite())?, end(dir)?);
        (is_dry(street.from, from) && is_dry(to, street.to)).then_some([street.from, from, to, street.to])
    };
    let cost = |way: &[Tile; 4]| {
        let deck = Stretch { from: way[1], to: way[2], ..street }.bounds().iter();
        let walk: usize = way.windows(2).map(|leg| line(leg[0], leg[1]).count()).sum();
        walk + DECK * deck.filter(|&tile| draft.claim(tile) == Claim::Water).count()
    };
    let middles = reach.grown(SLIDE).iter().filter(|&tile| draft.water.has(tile));
    let Some(way) = middles.flat_map(Tile::facings).filter_map(span).min_by_key(cost) else {
        return vec![street];
    };
    way.windows(2)
        .filter(|leg| leg[0] != leg[1])
        .map(|leg| Stretch { from: leg[0], to: leg[1], ..street })
        .collect()
}

/// Lays a street through some corners, with a bridge wherever it meets water.
pub(super) fn lay_through(draft: &mut PlanDraft, corners: &[Tile], kind: StreetKind, width: i32) {
    let is_end = |tile: &Tile| [corners.first(), corners.last()].contains(&Some(tile));
    let ashore: Vec<_> =
        corners.iter().copied().filter(|tile| is_end(tile) || !draft.water.has(*tile)).collect();
    for leg in ashore.windows(2) {
        for stretch in squared(draft, Stretch::new(leg[0], leg[1], kind, width)) {
            match draft.water.has_any(stretch.spine()) {
                true => _ = draft.add(stretch),
                false => draft.lay(stretch.from, stretch.to, kind, width),
            }
        }
    }
}
