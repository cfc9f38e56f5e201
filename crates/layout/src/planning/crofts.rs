//! The patchwork that a young town tills, on the ground that it will later build over.

use burgage_grid::{Area, Coord, Stream, Tile};
use rand::RngExt;

use super::{districts::Districts, draft::Draft};
use crate::{Lot, LotId, plan::Croft};

/// The shortest and the longest side of a croft, with the balk that parts it from the next.
const SIDES: (i32, i32) = (6, 17);
/// The share of the patchwork that is left wild.
const FALLOW: f32 = 0.25;

/// Parcels out the town's ground between its highways.
pub(super) fn parcels(draft: &Draft, districts: &Districts) -> Vec<Area<Tile>> {
    let rng = &mut draft.stream("crofts");
    let (mut parcels, mut undivided) = (Vec::new(), vec![draft.area()]);
    while let Some(area) = undivided.pop() {
        let is_small = area.width.max(area.height) <= SIDES.1;
        if is_small && districts.is_country(area.centre()) {
            continue;
        }
        if !(is_small && draft.taken.is_clear(area) && draft.rough.is_clear(area)) {
            undivided.extend(halves(area, rng).into_iter().flatten());
        } else if rng.random::<f32>() >= FALLOW {
            parcels.push(Area::new(area.min, area.width - 1, area.height - 1));
        }
    }
    parcels
}

fn halves(area: Area<Tile>, rng: &mut Stream) -> Option<[Area<Tile>; 2]> {
    let Area { min, width, height } = area;
    let length = width.max(height);
    let least = SIDES.0.max(length / 3);
    let cut = (length >= 2 * least).then(|| rng.random_range(least..=length - least))?;
    Some(match width > height {
        true => [Area::new(min, cut, height), Area::new(min.offset(cut, 0), width - cut, height)],
        false => [Area::new(min, width, cut), Area::new(min.offset(0, cut), width, height - cut)],
    })
}

/// Notes the lots that will take each parcel, and puts the handiest first.
pub(super) fn ranked(parcels: Vec<Area<Tile>>, lots: &[Lot]) -> Vec<Croft> {
    let croft = |area: Area<Tile>| {
        let over = (0..).map(LotId).zip(lots).filter(|(_, lot)| lot.area.overlaps(area));
        Croft { area, lots: over.map(|(id, _)| id).collect() }
    };
    let mut crofts: Vec<_> = parcels.into_iter().map(croft).filter(|croft| !croft.lots.is_empty()).collect();
    crofts.sort_by_cached_key(|croft| croft.lots.iter().map(|lot| lots[lot.index()].remoteness).min());
    crofts
}
