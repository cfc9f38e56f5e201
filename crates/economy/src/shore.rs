//! Finds lots by the sea, for harbours and whatever else needs the water that ships use.

use burgage_atlas::{Fields, Water};
use burgage_layout::{Listing, Lot, Siting};

use crate::{city::Buildings, geography::Geography, prelude::*};

/// A lot is by the sea if its edge is no more than this many tiles from it. A quay may lie between.
const NEAR: f32 = 10.0;

/// The coast of a town that has a sea lane.
#[derive(Clone, Copy)]
pub(crate) struct Shore<'a>(&'a Fields);

impl<'a> Shore<'a> {
    pub(crate) fn of(city: CityId, geography: &'a Geography) -> Option<Self> {
        geography.network.has_sea_lane(city).then_some(Self(geography.fields()))
    }

    pub(crate) fn suits(self, lot: &Lot) -> bool {
        let (middle, half) = (lot.area.centre().centre(), lot.area.width.max(lot.area.height) as f32 / 2.0);
        // The distance to the shore is an estimate, and may be that to a lake.
        let is_sea = |tile: Tile| self.0.water(tile.centre()) == Some(Water::Sea);
        self.0.shore(middle) < NEAR + half && lot.area.grown(NEAR as i32 + 2).iter().step_by(5).any(is_sea)
    }

    pub(crate) fn has_room(self, buildings: &Buildings, kind: Id<BuildingKind>, content: &Content) -> bool {
        let siting = Siting { suits: Some(&|lot| self.suits(lot)), ..Siting::default() };
        buildings.town.has_room_at(content, kind, siting)
            || self.in_the_way(&buildings.town, kind, content).is_some()
    }

    /// Stakes a building out on a free lot by the sea or, failing that, in place of a common one there.
    pub(crate) fn begin(
        self,
        buildings: &mut Buildings,
        kind: Id<BuildingKind>,
        turn: u32,
        content: &Content,
    ) -> Option<BuildingId> {
        let siting = Siting { suits: Some(&|lot| self.suits(lot)), ..Siting::default() };
        buildings.touch().begin_at(content, kind, siting, turn).or_else(|| {
            let old = self.in_the_way(&buildings.town, kind, content)?;
            buildings.alter().upgrade(content, old, kind, turn)
        })
    }

    fn in_the_way(self, town: &Town, kind: Id<BuildingKind>, content: &Content) -> Option<BuildingId> {
        let is_common = |it: &&Listing| {
            let old = &content.buildings[it.kind];
            it.is_finished && old.limit.is_none() && !old.by_sea && town.can_upgrade(content, it.lot, kind)
        };
        town.roll().filter(is_common).find(|it| self.suits(&town.lots()[it.lot.index()])).map(|it| it.id)
    }
}
