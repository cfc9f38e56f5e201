//! Buildings are begun, raised, upgraded, abandoned and cleared.

use burgage_content::schema::Crop;

use super::{Cache, Listing, Siting, Tenure, Town, free_lots::fits};
use crate::{Building, BuildingId, Condition, LotId, SettlementId, plot, prelude::*};
use crate::{Part, Way};

/// Nearby streets are joined up each time that a town gains this many buildings.
const JOINING: usize = 24;
/// The share of builders who are poorer than their neighbours.
const POORER: f32 = 0.3;

impl Town {
    /// Stakes out a building on the best free lot, and opens the streets that lead there.
    pub fn begin(&mut self, content: &Content, kind: Id<BuildingKind>, turn: u32) -> Option<BuildingId> {
        self.begin_at(content, kind, Siting::default(), turn)
    }

    /// As [`begin`](Self::begin), in a village or on only some of the lots.
    pub fn begin_at(
        &mut self,
        content: &Content,
        kind: Id<BuildingKind>,
        siting: Siting,
        turn: u32,
    ) -> Option<BuildingId> {
        let lot = self.choose_lot(&content.forms[content.buildings[kind].form], siting)?;
        Some(self.begin_on(content, kind, lot, turn))
    }

    /// As [`begin`](Self::begin), on a free lot that [takes](Self::takes) the kind.
    pub fn begin_on(
        &mut self,
        content: &Content,
        kind: Id<BuildingKind>,
        lot: LotId,
        turn: u32,
    ) -> BuildingId {
        self.open_streets_to(lot, turn);
        if self.buildings.len() % JOINING == JOINING - 1 {
            self.join_streets(lot, turn);
        }
        self.stake_out(content, kind, lot, turn)
    }

    /// Whether a lot is large enough for a kind, and of a zone that suits it.
    pub fn takes(&self, content: &Content, lot: LotId, kind: Id<BuildingKind>) -> bool {
        let (form, zone) = (&content.forms[content.buildings[kind].form], self.plan.lots[lot.index()].zone);
        (form.zones.contains(&zone) || form.fallback.contains(&zone)) && self.can_upgrade(content, lot, kind)
    }

    /// Whether a lot is large enough for another kind.
    pub fn can_upgrade(&self, content: &Content, lot: LotId, to: Id<BuildingKind>) -> bool {
        fits(&content.forms[content.buildings[to].form], &self.plan.lots[lot.index()])
    }

    /// Pulls a building down and stakes out another, with a new id, on its lot.
    pub fn upgrade(
        &mut self,
        content: &Content,
        id: BuildingId,
        to: Id<BuildingKind>,
        turn: u32,
    ) -> Option<BuildingId> {
        let lot = self.building(id).filter(|building| self.can_upgrade(content, building.lot, to))?.lot;
        self.clear(id, turn);
        Some(self.stake_out(content, to, lot, turn))
    }

    pub fn set_progress(&mut self, id: BuildingId, percent: u8, turn: u32) {
        let percent = percent.min(100);
        let is_needed = |building: &Building| building.progress != percent;
        self.alter(id, is_needed, |building| {
            building.progress = percent;
            building.finished = building.is_finished().then_some(turn);
        });
    }

    pub fn set_condition(&mut self, id: BuildingId, condition: Condition, turn: u32) {
        let is_needed = |building: &Building| building.condition != condition;
        self.alter(id, is_needed, |building| (building.condition, building.changed) = (condition, turn));
    }

    pub fn set_crop(&mut self, id: BuildingId, crop: Option<Crop>) {
        self.alter(id, |building| building.crop != crop, |building| building.crop = crop);
    }

    /// Gives a poor building the walls, roof and floors of a comfortable one.
    pub fn enrich(&mut self, id: BuildingId) {
        self.alter(id, Building::is_poor, |building| building.wealth = Building::COMFORT);
    }

    /// Closes every [secret](Way::is_secret) way in, on a copy of the town that is only to be drawn.
    pub fn close_secret_ways(&mut self) {
        for building in self.buildings.iter_mut().filter(|building| !building.ways_in.is_empty()) {
            let building = Arc::make_mut(building);
            for way in &building.ways_in {
                match way.kind {
                    Way::Postern => building.footprint.0[way.tile] = Part::Fence,
                    Way::Hatch => building.footprint.0[way.tile] = Part::Yard,
                    Way::Gate | Way::Climb | Way::Door | Way::Window => {}
                }
            }
            building.ways_in.retain(|way| !way.kind.is_secret());
        }
    }

    /// Puts a strongbox in a home. Returns `false` if the home has no reachable window as a second way in.
    pub fn give_strongbox(&mut self, id: BuildingId) -> bool {
        let Some(ways) = self.building(id).and_then(|home| home.door_and_window()) else { return false };
        let is_needed = |home: &Building| !home.has_strongbox;
        self.alter(id, is_needed, |home| (home.has_strongbox, home.ways_in) = (true, ways.to_vec()));
        true
    }

    /// Cancels or demolishes a building, which frees its lot.
    pub fn clear(&mut self, id: BuildingId, turn: u32) {
        if let Some(index) = self.position(id) {
            let building = self.buildings.remove(index);
            self.amend_roll(|roll| roll.remove(index));
            self.set_tenure(building.lot, Tenure::Free);
            self.remember(building, turn);
        }
    }

    pub(super) fn set_tenure(&mut self, lot: LotId, tenure: Tenure) {
        Arc::make_mut(&mut self.tenures)[lot.index()] = tenure;
        if let Some(free) = self.free.edit() {
            match (free.binary_search(&lot), tenure == Tenure::Free) {
                (Ok(place), false) => _ = free.remove(place),
                (Err(place), true) => free.insert(place, lot),
                _ => {}
            }
        }
        (self.room, self.revisions) = Default::default();
    }

    fn alter(
        &mut self,
        id: BuildingId,
        is_needed: impl Fn(&Building) -> bool,
        change: impl Fn(&mut Building),
    ) {
        if let Some(index) = self.position(id).filter(|&index| is_needed(&self.buildings[index])) {
            change(Arc::make_mut(self.buildings.edit(index)));
            let listing = Listing::of(&self.buildings[index], &self.plan);
            if listing != self.whole_roll()[index] {
                self.amend_roll(|roll| roll.replace(index, listing));
            }
            self.revisions = Cache::default();
        }
    }

    fn stake_out(
        &mut self,
        content: &Content,
        kind: Id<BuildingKind>,
        lot_id: LotId,
        turn: u32,
    ) -> BuildingId {
        let (id, lot) = (self.next_id, &self.plan.lots[lot_id.index()]);
        let form = &content.forms[content.buildings[kind].form];
        let district = &content.districts[self.plan.districts[lot.district.index()].kind];
        let seed = self.plan.seed.branch("building").with(id.0.into());
        let side_street = self.plan.side_street(lot);
        let design =
            plot::design(content, lot, side_street, form, district, &content.styles[self.plan.style], seed);
        let is_poorer = lot.zone < Zone::Market && seed.branch("wealth").unit() < POORER;
        // Villages lag behind their town.
        let usual = i32::from(self.wealth) - i32::from(self.settlement_of(lot_id) != SettlementId::TOWN);
        let wealth = ((usual + district.wealth.get()).min(3) - i32::from(is_poorer)).max(0);
        let wealth = if form.enclosure.is_some() || lot.zone == Zone::Precinct { 3 } else { wealth };
        let (least, most) = form.storeys.numbers().into_inner();
        let luck = seed.branch("storeys").below(3) as i32;
        let building = Building {
            id,
            kind,
            shape: design.shape,
            style: self.plan.style,
            seed,
            wealth: wealth as u8,
            storeys: (least + (most - least + 1) * (wealth + luck) / 6) as u8,
            progress: 0,
            condition: Condition::Kept,
            crop: None,
            lot: lot_id,
            district: lot.district,
            facing: lot.facing,
            bounds: design.bounds,
            footprint: design.footprint,
            outline: design.outline,
            doors: design.doors,
            ways_in: design.ways_in,
            courts: design.courts,
            has_strongbox: false,
            begun: turn,
            finished: None,
            changed: turn,
        };
        let listing = Listing::of(&building, &self.plan);
        self.amend_roll(|roll| roll.push(listing));
        self.buildings.push(Arc::new(building));
        self.next_id.0 += 1;
        self.set_tenure(lot_id, Tenure::Built(id));
        id
    }
}
