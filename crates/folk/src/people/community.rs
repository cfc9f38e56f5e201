//! The people who live and go about together: those of a town, or of one of its villages.

use burgage_economy::settlement_at;
use burgage_layout::{LotId, SettlementId};

use super::PersonId;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Community {
    pub city: CityId,
    pub settlement: SettlementId,
}

impl From<CityId> for Community {
    fn from(city: CityId) -> Self {
        Self { city, settlement: SettlementId::TOWN }
    }
}

impl Community {
    pub fn of(person: PersonId, economy: &dyn ReadEconomy) -> Self {
        Self::of_lot(person.city, person.lot, economy)
    }

    pub fn of_building(city: CityId, building: BuildingId, economy: &dyn ReadEconomy) -> Self {
        let lot = economy.city(city).and_then(|view| view.buildings.town.listing(building)).map(|it| it.lot);
        lot.map_or(city.into(), |lot| Self::of_lot(city, lot, economy))
    }

    fn of_lot(city: CityId, lot: LotId, economy: &dyn ReadEconomy) -> Self {
        let settlement = economy.city(city).map(|view| view.buildings.town.settlement_of(lot));
        Self { city, settlement: settlement.unwrap_or_default() }
    }

    /// The one at the middle of an area or, failing that, at one of its corners.
    pub(crate) fn around(area: Area<Tile>, economy: &dyn ReadEconomy) -> Option<Self> {
        let found =
            [area.centre()].into_iter().chain(area.corners()).find_map(|tile| settlement_at(economy, tile));
        found.map(|(city, settlement)| Self { city, settlement })
    }

    /// Each that has streets in an area.
    pub fn within(area: Area<Tile>, economy: &dyn ReadEconomy) -> Vec<Self> {
        let towns = economy
            .geography()
            .fields()
            .cities_near(area)
            .filter_map(|city| Some((city, economy.city(city)?)));
        let all = towns.flat_map(|(city, view)| {
            let town = &view.buildings.town;
            let seen = town.settlements().filter(move |&it| town.area_of(it).overlaps(area));
            seen.map(move |settlement| Self { city, settlement })
        });
        all.collect()
    }

    pub(super) fn is_town(self) -> bool {
        self.settlement == SettlementId::TOWN
    }

    pub(super) fn people(self, view: &CityView) -> u32 {
        if self.is_town() {
            view.people.count
        } else {
            view.villages.at(self.settlement).map_or(0, |it| it.people)
        }
    }
}
