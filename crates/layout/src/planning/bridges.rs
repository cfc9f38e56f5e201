//! Adds bridges wherever a quay faces a street across a river.

use super::draft::{Claim, PlanDraft};
use crate::{SiteTile, StreetKind, prelude::*, stretch::Stretch};

/// From the middle of one street to the middle of the other.
const LONGEST: usize = 18;
const APART: f32 = 26.0;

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
