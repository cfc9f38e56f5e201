//! Fits one lot against a street.

use super::draft::{Claim, PlanDraft};
use crate::{
    DistrictId, Lot,
    lot::{Frame, WIDEST_VERGE},
    mask::Mask,
    prelude::*,
};

/// How far a lot may step forward or back from its neighbour, to follow a bending street.
const STAGGER: i32 = 7;

/// A position where a lot fits.
#[derive(Clone, Copy)]
pub(super) struct Berth {
    pub frame: Frame,
    stands_alone: bool,
    pub setback: u8,
    pub stretch: u16,
}

impl PlanDraft<'_> {
    /// Each tile of free ground beside a stretch, with the side that the street is on.
    pub(super) fn kerbs(&self, index: usize) -> Vec<(Tile, Dir)> {
        let (stretch, mut kerbs) = (self.stretches[index], Vec::new());
        let sides = Dir::CARDINAL.map(|dir| stretch.has_side(dir).then_some((dir, dir.offset())));
        stretch.bounds().grown(1).iter().filter(|&tile| !self.taken.has(tile)).for_each(|tile| {
            for &(facing, (dx, dy)) in sides.iter().flatten() {
                if self.owner(tile.offset(dx, dy)) == Some(index as u16) {
                    kerbs.push((tile, facing));
                }
            }
        });
        kerbs
    }

    /// Slides a lot to and from the street until it stands as near as it can.
    pub(super) fn berth(&self, wanted: Frame, stands_alone: bool) -> Option<Berth> {
        // Each bit is a rank of tiles along the street, from the furthest forward that the lot could stand.
        let blocked = |mask: &Mask, margin: i32| {
            let ranks = wanted.depth + 2 * (STAGGER + margin);
            let (rows, columns) = mask.blocked_lines(wanted.area(
                -margin,
                -STAGGER - margin,
                wanted.frontage + 2 * margin,
                ranks,
            ));
            match wanted.facing {
                Dir::South => rows.reverse_bits() >> (64 - ranks),
                Dir::West => columns,
                Dir::East => columns.reverse_bits() >> (64 - ranks),
                _ => rows,
            }
        };
        let beside = if stands_alone { blocked(&self.solid, 1) } else { 0 };
        let blocked = blocked(&self.taken, 0) | beside | beside >> 1 | beside >> 2;
        let is_clear = |back: &i32| (blocked >> (STAGGER + back)).trailing_zeros() as i32 >= wanted.depth;
        let back = match is_clear(&0) {
            true => (0..STAGGER + 1).map(|steps| -steps).take_while(is_clear).last(),
            false => (1..STAGGER + 1).find_map(|steps| [steps, -steps].into_iter().find(is_clear)),
        };
        let nearest = back.map(|back| Frame { origin: wanted.tile(0, back), ..wanted });
        let frame = nearest.filter(|frame| self.rough.is_clear(frame.whole()))?;
        if !self.solid.is_clear(frame.area(1, -1, frame.frontage - 2, 1)) {
            return None;
        }
        let (mut count, mut widest, mut nearest) = (0, 0, None);
        for (gap, stretch) in (1..frame.frontage - 1).filter_map(|along| self.way_out(frame, along)) {
            (count, widest) = (count + 1, widest.max(gap));
            nearest = nearest.filter(|&(least, _)| least <= gap).or(Some((gap, stretch)));
        }
        let (gap, stretch) = nearest?;
        let least = if stands_alone { 2 } else { (frame.frontage - 1) / 2 };
        (gap <= 2 && count >= least).then_some(Berth { frame, stands_alone, setback: widest as u8, stretch })
    }

    /// The open tiles straight out from one column of a lot, and the stretch that they lead to.
    fn way_out(&self, frame: Frame, along: i32) -> Option<(i32, u16)> {
        let gap = (0..=WIDEST_VERGE).find(|gap| !self.is_open(frame.tile(along, -1 - gap)))?;
        let end = frame.tile(along, -1 - gap);
        self.owner(end).filter(|_| !self.water.has(end)).map(|stretch| (gap, stretch))
    }

    /// Adds a lot, and claims the ground that must stay open for it.
    pub(super) fn add_lot(&mut self, berth: Berth, zone: Zone, district: DistrictId) {
        let Berth { frame, stands_alone, setback, stretch } = berth;
        for along in 1..frame.frontage - 1 {
            let gap = self.way_out(frame, along).map_or(1, |(gap, _)| gap);
            (1..=gap).for_each(|out| self.reserve(frame.tile(along, -out), Claim::Apron));
        }
        let area = frame.whole();
        self.occupy(area, stands_alone);
        // Fields are placed last and already keep apart, so no margin is claimed that would stop them growing.
        if stands_alone && zone != Zone::Country {
            area.grown(1).iter().for_each(|tile| self.reserve(tile, Claim::Apron));
        }
        // The remoteness is known only once all the streets are laid.
        let (facing, extras, remoteness) = (frame.facing, Vec::new(), 0);
        let lot = Lot { area, facing, zone, district, stands_alone, setback, stretch, extras, remoteness };
        self.lots.push(lot);
    }
}
