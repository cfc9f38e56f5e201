//! Groups stretches into whole streets, for names and addresses. This depends only on the plan.

use super::Town;
use crate::{LotId, StreetId, StreetKind, prelude::*, stretch::Stretch};

/// A street goes round a bend whose cosine is at least this.
const STRAIGHT_ENOUGH: f32 = 0.6;
/// A tile this far from the edge of a street is still on it.
const VERGE: i32 = 2;

/// A whole street, open or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thoroughfare {
    pub kind: StreetKind,
    /// Its end nearer the centre, and the other.
    pub from: Tile,
    pub to: Tile,
    pub crosses_water: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Addresses {
    thoroughfares: Vec<Thoroughfare>,
    of_stretch: Vec<StreetId>,
}

impl Town {
    /// By [`StreetId`], from the centre outwards.
    pub fn thoroughfares(&self) -> &[Thoroughfare] {
        &self.addresses().thoroughfares
    }

    pub fn street_of(&self, lot: LotId) -> StreetId {
        self.addresses().of_stretch[usize::from(self.plan.lots[lot.index()].stretch)]
    }

    /// The open street that a tile is on or beside. At a crossing it is the larger one.
    pub fn street_at(&self, tile: Tile) -> Option<StreetId> {
        let gap = |stretch: &Stretch| {
            let nearest = stretch.spine().map(|spine| spine.steps_to(tile)).min().unwrap_or_default();
            (nearest - i32::from(stretch.width) / 2).max(0)
        };
        let near = self
            .open_stretches_near(Area::around(tile, VERGE))
            .filter(|(_, it, _)| it.bounds().grown(VERGE).contains(tile));
        let (index, ..) = near.min_by_key(|(_, stretch, _)| (gap(stretch), stretch.kind))?;
        Some(self.addresses().of_stretch[index])
    }

    fn addresses(&self) -> &Addresses {
        self.addresses.get(|| {
            let stretches = &self.plan.stretches;
            let (mut thoroughfares, mut of_stretch) = (Vec::<Thoroughfare>::new(), Vec::<StreetId>::new());
            for (ward, index) in
                self.plan.wards.iter().flat_map(|it| it.stretches.clone().map(move |n| (it, n)))
            {
                let stretch = &stretches[usize::from(index)];
                let parent = usize::from(stretch.parent);
                let continued = of_stretch.get(parent).copied().filter(|street| {
                    continues(&stretches[parent], stretch, thoroughfares[street.index()].to)
                });
                let street = continued.unwrap_or_else(|| {
                    let Stretch { kind, from, to, .. } = *stretch;
                    thoroughfares.push(Thoroughfare { kind, from, to, crosses_water: false });
                    StreetId(thoroughfares.len() as u16 - 1)
                });
                let whole = &mut thoroughfares[street.index()];
                whole.to = stretch.to;
                whole.crosses_water |= ward.water.has_any(stretch.spine());
                of_stretch.push(street);
            }
            Addresses { thoroughfares, of_stretch }
        })
    }
}

/// Whether a stretch carries on the street of its parent, which so far ends at `end`.
fn continues(parent: &Stretch, stretch: &Stretch, end: Tile) -> bool {
    let heading = |it: &Stretch| (it.to.centre() - it.from.centre()).normalize_or_zero();
    let is_ahead = parent.to == end
        && end.steps_to(stretch.from) <= i32::from(stretch.width)
        && heading(parent).dot(heading(stretch)) >= STRAIGHT_ENOUGH;
    parent.kind == stretch.kind && (is_ahead || matches!(stretch.kind, StreetKind::Square | StreetKind::Quay))
}
