//! Validates a town that was loaded from a file.

use super::{Tenure, Town};
use crate::{
    Building, DistrictId,
    patch::Patch,
    plan::{Closure, Ward},
    prelude::*,
};

impl Town {
    /// Fails if the town could not be drawn or built in, or if any of it or its villages is outside the limits.
    pub fn check(&self, limits: Area<Tile>) -> Result<(), &'static str> {
        self.check_wards()?;
        self.check_places(limits)?;
        self.check_plan()?;
        self.check_buildings()
    }

    fn check_wards(&self) -> Result<(), &'static str> {
        let plan = &self.plan;
        let fills = |part: fn(&Ward) -> &std::ops::Range<u16>, count: usize| {
            let next = |start: u16, ward| {
                (part(ward).start == start && start <= part(ward).end).then(|| part(ward).end)
            };
            plan.wards.iter().try_fold(0, next).is_some_and(|end| usize::from(end) == count)
        };
        let is_whole = (1..=u8::MAX.into()).contains(&plan.settlements.len())
            && plan.wards.iter().all(|ward| ward.settlement.index() < plan.settlements.len())
            && fills(|ward| &ward.stretches, plan.stretches.len())
            && fills(|ward| &ward.lots, plan.lots.len());
        require(is_whole, "a town's wards do not make up its plan")
    }

    fn check_places(&self, limits: Area<Tile>) -> Result<(), &'static str> {
        let plan = &self.plan;
        let mut areas = (plan.lots.iter().map(|lot| lot.area))
            .chain(plan.crofts.iter().map(|croft| croft.tiles.area()))
            .chain(plan.wards.iter().map(Ward::area))
            .chain(plan.settlements.iter().skip(1).map(|it| it.area).filter(|it| *it != Area::default()))
            .chain([self.area()]);
        let mut tiles = (plan.stretches.iter().flat_map(|stretch| [stretch.from, stretch.to]))
            .chain(plan.districts.iter().map(|district| district.heart))
            .chain(plan.lines.iter().flat_map(|line| &line.tiles).map(|&(tile, _)| tile))
            .chain(plan.thickets.iter().flat_map(|thicket| &thicket.tiles).copied())
            .chain(self.byways.iter().flat_map(|byway| &byway.tiles).copied())
            .chain(plan.ornaments.iter().copied())
            .chain(plan.settlements.iter().map(|it| it.centre));
        let is_within = areas.all(|area| limits.encloses(area))
            && tiles.all(|tile| limits.contains(tile))
            && self.tracts.iter().all(|tract| limits.cells().contains(tract.cell))
            && (plan.wards.iter().map(|ward| ward.district_map.area()))
                .all(|map| map.width == 0 && map.height == 0 || Patch::covering(limits).encloses(map));
        require(is_within, "part of a town is outside its grounds")
    }

    fn check_plan(&self) -> Result<(), &'static str> {
        let plan = &self.plan;
        let mut districts = plan
            .wards
            .iter()
            .flat_map(|ward| ward.district_map.values())
            .chain(plan.lots.iter().map(|lot| &lot.district));
        require(
            !plan.districts.is_empty() && districts.all(|&id| self.has_district(id)),
            "part of a town is in no district",
        )?;
        let is_rooted = self.works.first().is_some_and(|square| square.opened.is_some())
            && self.works.len() == plan.stretches.len()
            && plan.stretches.iter().enumerate().all(|(index, it)| usize::from(it.parent) <= index);
        require(is_rooted, "a street does not lead to the centre")?;
        let mut fronted = plan.lots.iter().flat_map(|lot| lot.extras.iter().chain([&lot.stretch]));
        let is_served = fronted.all(|&index| usize::from(index) < plan.stretches.len())
            && plan.lots.iter().all(|lot| Dir::CARDINAL.contains(&lot.facing));
        require(is_served, "a lot is on no street")?;
        let mut lots = (plan.thickets.iter().flat_map(|thicket| thicket.closure.lots()))
            .chain(plan.crofts.iter().flat_map(|croft| &croft.lots))
            .chain(self.byways.iter().flat_map(|byway| &byway.lots));
        let are_known =
            self.tenures.len() == plan.lots.len() && lots.all(|lot| lot.index() < plan.lots.len());
        require(are_known, "a town names a lot that it does not have")?;
        let is_known =
            |closure: &Closure| !matches!(closure, Closure::Line(id) if id.index() >= plan.lines.len());
        let has_lines = self.risings.len() == plan.lines.len()
            && plan.lines.len() < u8::MAX.into()
            && plan.thickets.iter().all(|thicket| is_known(&thicket.closure));
        require(has_lines, "a town names a wall that it does not have")?;
        require(self.tracts.is_sorted_by(|a, b| a.cell < b.cell), "a town's land is out of order")?;
        require(
            self.risings.iter().all(|it| it.turns.len() <= 100) && self.wealth <= 3,
            "a town's figures are out of range",
        )
    }

    fn check_buildings(&self) -> Result<(), &'static str> {
        let is_numbered = self.buildings.iter().is_sorted_by(|a, b| a.id < b.id)
            && self.buildings.iter().last().is_none_or(|last| last.id < self.next_id)
            && self.next_id.0 < u32::MAX / 2;
        require(is_numbered, "a town's buildings are misnumbered")?;
        let held = self.tenures.iter().filter(|tenure| matches!(tenure, Tenure::Built(_))).count();
        let holds_lot = |it: &Building| self.tenures.get(it.lot.index()) == Some(&Tenure::Built(it.id));
        let ever_built = || self.buildings.iter().chain(self.former.iter().map(|former| &former.building));
        let is_placed = held == self.buildings.len()
            && self.buildings.iter().all(|building| holds_lot(building))
            && ever_built().all(|building| self.is_on_lot(building));
        require(is_placed, "a building is not on its lot")?;
        let is_sound = |it: &Building| {
            it.wealth <= 3
                && it.progress <= 100
                && (1..=16).contains(&it.storeys)
                && self.has_district(it.district)
        };
        require(ever_built().all(|building| is_sound(building)), "a building's figures are out of range")
    }

    fn is_on_lot(&self, building: &Building) -> bool {
        self.plan.lots.get(building.lot.index()).is_some_and(|lot| {
            let around = lot.area.grown(1);
            around.encloses(building.footprint.area())
                && around.encloses(building.bounds)
                && Dir::CARDINAL.contains(&building.facing)
                && building.doors.iter().chain(&building.outline.0).all(|&tile| around.contains(tile))
                && building.courts.iter().all(|&court| around.encloses(court))
                && building.ways_in.iter().all(|way| lot.area.contains(way.tile) && !way.inward.is_diagonal())
        })
    }

    fn has_district(&self, id: DistrictId) -> bool {
        id.index() < self.plan.districts.len()
    }
}

fn require(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}
