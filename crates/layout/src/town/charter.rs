//! Makes a village a town of its own. Its green, lanes and houses stay exactly where they are.

use super::Town;
use crate::{
    Building, District, DistrictId, Lot, LotId, SettlementId,
    plan::{COUNTRY, Closure, Plan, Thicket, Ward},
    prelude::*,
    stretch::Stretch,
};

/// The village's district in the new town.
const OLD_VILLAGE: DistrictId = DistrictId(1);

impl Town {
    /// Takes a village out of this town, with its buildings and its land. [`enlarge`](Self::enlarge) completes it.
    pub fn cede(&mut self, village: SettlementId, seed: Seed, turn: u32) -> Option<Self> {
        let index = self.plan.wards.iter().position(|ward| ward.settlement == village)?;
        let ward = self.plan.wards[index].clone();
        let mut town = Self::blank(self.plan_of(&ward, seed)?);
        let lots: Vec<_> = ward.lots.clone().map(LotId).collect();
        town.tenures = Arc::new(lots.iter().map(|lot| self.tenures[lot.index()]).collect());
        town.works = Arc::new(ward.stretches.clone().map(|index| self.works[usize::from(index)]).collect());
        let moved = |old: &Arc<Building>| {
            Arc::new(Building {
                lot: LotId(old.lot.0 - ward.lots.start),
                district: OLD_VILLAGE,
                ..Building::clone(old)
            })
        };
        (town.buildings, town.next_id) = (self.buildings_of(village).map(moved).collect(), self.next_id);
        let tracts = self.edit_tracts().extract_if(.., |tract| tract.owner == village);
        town.tracts = Arc::new(
            tracts
                .map(|mut tract| {
                    tract.owner = SettlementId::TOWN;
                    tract
                })
                .collect(),
        );

        self.give_up(&lots, &ward.stretches.clone().collect::<Vec<_>>(), turn);
        let plan = Arc::make_mut(&mut self.plan);
        plan.settlements[village.index()].area = Area::default();
        plan.wards[index].district_map = Grid::default();
        Some(town)
    }

    fn plan_of(&self, ward: &Ward, seed: Seed) -> Option<Plan> {
        let (old, settlement) = (&*self.plan, self.plan.settlements[ward.settlement.index()]);
        let district = ward.district_map.values().iter().find(|&&id| id != COUNTRY)?;
        let stretches = ward.stretches.clone().map(|index| old.stretches[usize::from(index)]);
        let lots = ward.lots.clone().map(|index| &old.lots[usize::from(index)]);
        let lot = |lot: &Lot| Lot {
            district: OLD_VILLAGE,
            stretch: lot.stretch - ward.stretches.start,
            ..lot.clone()
        };
        let own = |ids: &[LotId]| -> Option<Vec<LotId>> {
            ids.iter().map(|id| ward.lots.contains(&id.0).then(|| LotId(id.0 - ward.lots.start))).collect()
        };
        let thicket = |thicket: &Thicket| {
            let closure = match &thicket.closure {
                Closure::AnyOf(ids) => Closure::AnyOf(own(ids)?),
                Closure::AllOf(ids) => Closure::AllOf(own(ids)?),
                Closure::Line(_) => return None,
            };
            Some(Thicket { tiles: thicket.tiles.clone(), closure })
        };
        Some(Plan {
            settlements: vec![settlement],
            wards: vec![Ward {
                settlement: SettlementId::TOWN,
                district_map: ward.district_map.map(|&id| if id == COUNTRY { COUNTRY } else { OLD_VILLAGE }),
                stretches: 0..ward.stretches.len() as u16,
                lots: 0..ward.lots.len() as u16,
                ..ward.clone()
            }],
            districts: vec![
                District { heart: ward.area().min, ..old.districts[COUNTRY.index()].clone() },
                old.districts[district.index()].clone(),
            ],
            stretches: stretches
                .map(|it| Stretch { parent: it.parent - ward.stretches.start, ..it })
                .collect(),
            lots: lots.map(lot).collect(),
            thickets: old.thickets.iter().filter_map(thicket).collect(),
            ornaments: old.ornaments.iter().copied().filter(|&it| ward.district_at(it).is_some()).collect(),
            ..Plan::blank(seed, old.style)
        })
    }
}
