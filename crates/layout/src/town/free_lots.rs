//! Which lots are left, and which of them a new building should take.

use burgage_content::schema::{Form, LONGEST_LOT};

use super::{Tenure, Town};
use crate::{Lot, LotId, SettlementId, prelude::*};

/// The discount, in percent, on a lot's remoteness in a district that a building likes.
const LIKING: i32 = 20;
/// The most that is added at random to a lot's remoteness, in percent, so that a town's edge is ragged.
const WHIM: usize = 30;
/// This many unused tiles of a lot cost as much as one tile of remoteness.
const WASTE: i32 = 8;
/// How far beyond the edge of town a square may be opened.
const OUTLYING: u16 = 16;
/// The least side of an ordinary workshop.
const WORKSHOP: i32 = 6;

/// Which lots a building may take.
#[derive(Clone, Copy, Default)]
pub struct Siting<'a> {
    pub settlement: SettlementId,
    /// With none, any lot that its form takes.
    pub suits: Option<&'a dyn Fn(&Lot) -> bool>,
}

#[derive(Clone, Debug)]
pub(super) struct Room {
    /// For each zone and frontage, the depth of the deepest free lot that is at least that wide.
    depths: [[u8; LONGEST_LOT as usize + 1]; Zone::Precinct as usize + 1],
    workshop_lots: usize,
}

impl Room {
    fn of(town: &Town) -> Self {
        let (mut depths, mut workshop_lots) = ([[0; _]; _], 0);
        for (_, lot) in town.free_lots_of(SettlementId::TOWN) {
            workshop_lots +=
                usize::from(lot.zone == Zone::Street && lot.area.width.min(lot.area.height) >= WORKSHOP);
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
        Self { depths, workshop_lots }
    }
}

impl Town {
    pub fn has_room_for(&self, content: &Content, kind: Id<BuildingKind>) -> bool {
        let form = &content.forms[content.buildings[kind].form];
        let (room, (frontage, depth)) = (self.room(), form.least_lot());
        let has_lot = |&zone: &Zone| i32::from(room.depths[zone as usize][frontage as usize]) >= depth;
        form.zones.iter().chain(&form.fallback).any(has_lot)
    }

    pub fn has_room_at(&self, content: &Content, kind: Id<BuildingKind>, siting: Siting) -> bool {
        self.choose_lot(&content.forms[content.buildings[kind].form], siting).is_some()
    }

    /// The free lots that would take an ordinary workshop. They run out before those for homes do.
    pub fn workshop_lots_left(&self) -> usize {
        self.room().workshop_lots
    }

    fn room(&self) -> &Room {
        self.room.get(|| Room::of(self))
    }

    pub(super) fn choose_lot(&self, form: &Form, siting: Siting) -> Option<LotId> {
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
            let takes = |lot: &Lot| {
                zones.contains(&lot.zone) && fits(form, lot) && siting.suits.is_none_or(|it| it(lot))
            };
            self.free_lots_of(siting.settlement).filter(|(_, lot)| takes(lot)).min_by_key(cost)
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

    pub fn free_lots_of(&self, settlement: SettlementId) -> impl Iterator<Item = (LotId, &Lot)> {
        let free = self.free_lots();
        let wards = self.plan.wards.iter().filter(move |ward| ward.settlement == settlement);
        let place = |id: u16| free.partition_point(|lot| lot.0 < id);
        let ids = wards.flat_map(move |ward| &free[place(ward.lots.start)..place(ward.lots.end)]);
        ids.map(|&id| (id, &self.plan.lots[id.index()]))
    }

    /// In order, and with those of the villages.
    pub(super) fn free_lots(&self) -> &[LotId] {
        self.free.get(|| {
            let lots = (0..).map(LotId).zip(self.tenures.iter());
            lots.filter(|(_, tenure)| **tenure == Tenure::Free).map(|(lot, _)| lot).collect()
        })
    }
}

pub(super) fn fits(form: &Form, lot: &Lot) -> bool {
    let (frame, (frontage, depth)) = (lot.frame(), form.least_lot());
    frame.frontage >= frontage && frame.depth >= depth
}
