//! Which lots are left, and which of them a new building should take.

use burgage_content::schema::{Form, LONGEST_LOT};

use super::{Tenure, Town};
use crate::{Lot, LotId, prelude::*};

/// The discount, in percent, on a lot's remoteness in a district that a building likes.
const LIKING: i32 = 20;
/// The most that is added at random to a lot's remoteness, in percent, so that a town's edge is ragged.
const WHIM: usize = 30;
/// This many unused tiles of a lot cost as much as one tile of remoteness.
const WASTE: i32 = 8;
/// How far beyond the edge of town a square may be opened.
const OUTLYING: u16 = 16;

/// For each zone and frontage, the depth of the deepest free lot that is at least that wide.
#[derive(Clone, Debug)]
pub(super) struct Room([[u8; LONGEST_LOT as usize + 1]; Zone::Compound as usize + 1]);

impl Room {
    fn of(town: &Town) -> Self {
        let mut depths = [[0; _]; _];
        for (_, lot) in town.free_lots() {
            let frame = lot.frame();
            let deepest: &mut u8 =
                &mut depths[lot.zone as usize][frame.frontage.clamp(0, LONGEST_LOT) as usize];
            *deepest = (*deepest).max(frame.depth as u8);
        }
        for zone in &mut depths {
            for frontage in (0..LONGEST_LOT as usize).rev() {
                zone[frontage] = zone[frontage].max(zone[frontage + 1]);
            }
        }
        Self(depths)
    }
}

impl Town {
    pub fn has_room_for(&self, content: &Content, kind: Id<BuildingKind>) -> bool {
        let form = &content.forms[content.buildings[kind].form];
        let (room, (frontage, depth)) = (self.room.0.get_or_init(|| Room::of(self)), form.least_lot());
        let has_lot = |&zone: &Zone| i32::from(room.0[zone as usize][frontage as usize]) >= depth;
        form.zones.iter().chain(&form.fallback).any(has_lot)
    }

    pub(super) fn choose_lot(&self, form: &Form) -> Option<LotId> {
        let cost = |&(id, lot): &(LotId, &Lot)| {
            let wanted = form.frontage.most.get() * (form.depth.most.get() + 4);
            let unused = match form.plot {
                Some(_) => 0,
                None => (lot.area.len() as i32 - wanted).max(0),
            };
            let is_liked = form.likes.contains(&self.plan.districts[lot.district.index()].kind);
            let whim = self.plan.seed.with(id.0.into()).below(WHIM) as i32;
            let percent = 100 + whim - if is_liked { LIKING } else { 0 };
            i32::from(lot.remoteness) * percent + 100 * unused / WASTE
        };
        let best = |zones: &[Zone]| {
            self.free_lots().filter(|(_, lot)| zones.contains(&lot.zone) && fits(form, lot)).min_by_key(cost)
        };
        let chosen = match best(&form.zones) {
            // Prefers a fallback lot to a neighbourhood square that the town has not yet grown near.
            Some(green @ (_, lot)) if lot.zone == Zone::Green => best(&form.fallback)
                .filter(|other| other.1.remoteness < lot.remoteness.saturating_sub(OUTLYING))
                .or(Some(green)),
            first => first.or_else(|| best(&form.fallback)),
        };
        chosen.map(|(id, _)| id)
    }

    pub(crate) fn free_lots(&self) -> impl Iterator<Item = (LotId, &Lot)> {
        let lots = (0..).map(LotId).zip(&self.plan.lots).zip(&self.tenures);
        lots.filter(|(_, tenure)| **tenure == Tenure::Free).map(|(lot, _)| lot)
    }
}

pub(super) fn fits(form: &Form, lot: &Lot) -> bool {
    let (frame, (frontage, depth)) = (lot.frame(), form.least_lot());
    frame.frontage >= frontage && frame.depth >= depth
}
