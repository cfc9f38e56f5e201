//! A town: its plan, and what has been built on it so far.

mod additions;
mod addresses;
mod charter;
mod check;
mod free_lots;
mod growth;
mod history;
mod land;
mod lines;
mod listing;
mod new_road;
mod piers;
mod revision;
mod streets;

use std::sync::OnceLock;

use burgage_content::schema::Yard;
use burgage_grid::Cell;

pub(crate) use self::streets::{Byway, Works};
pub use self::{
    additions::Surroundings,
    addresses::Thoroughfare,
    free_lots::Siting,
    land::{Tract, land_uses},
    listing::Listing,
    piers::Berth,
    streets::Street,
};
use self::{addresses::Addresses, free_lots::Room, history::Former, lines::Rising, listing::Roll};
use crate::{
    Building, BuildingId, District, DistrictId, Lot, LotId, Part, SettlementId, paged::Paged, plan::Plan,
    plot, prelude::*,
};

/// Where a method does not say otherwise, it speaks of the town itself and leaves out its villages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub(crate) plan: Arc<Plan>,
    /// In order of id.
    buildings: Paged<Arc<Building>>,
    next_id: BuildingId,
    /// One for each lot of the plan.
    pub(crate) tenures: Arc<Vec<Tenure>>,
    /// One for each stretch of the plan.
    pub(crate) works: Arc<Vec<Works>>,
    pub(crate) byways: Vec<Arc<Byway>>,
    /// One for each line of the plan.
    pub(crate) risings: Vec<Rising>,
    /// In order of cell.
    #[serde(default)]
    tracts: Arc<Vec<Tract>>,
    wealth: u8,
    /// If it is deserted, the turn on which it reached each stage of being overgrown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) overgrowth: Vec<u32>,
    /// The turn since which it has ruled other towns, and so flown standards.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) ruling_since: Option<u32>,
    former: Paged<Former>,
    #[serde(skip)]
    free: Cache<Vec<LotId>>,
    #[serde(skip)]
    room: Cache<Room>,
    #[serde(skip)]
    addresses: Cache<Addresses>,
    #[serde(skip)]
    roll: Cache<Roll>,
    #[serde(skip)]
    reach: Cache<Area<Tile>>,
    #[serde(skip)]
    revisions: Cache<Grid<Cell, u64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tenure {
    Free,
    Built(BuildingId),
    /// Taken by a later road, ward or wall.
    Lost,
}

/// A value derived from the rest of the town on first use. Copies of the town share it until it changes.
#[derive(Clone, Debug)]
struct Cache<T>(OnceLock<Arc<T>>);

impl<T: Clone> Cache<T> {
    fn get(&self, derive: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Arc::new(derive()))
    }

    /// Gives nothing if it has not been derived yet.
    fn edit(&mut self) -> Option<&mut T> {
        self.0.get_mut().map(Arc::make_mut)
    }
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> PartialEq for Cache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Town {
    fn blank(plan: Plan) -> Self {
        let (buildings, tenures, works, byways, risings, tracts, former) = Default::default();
        let (free, room, addresses, roll, reach, revisions) = Default::default();
        let (plan, next_id, wealth) = (Arc::new(plan), BuildingId(0), 0);
        Self {
            plan,
            buildings,
            next_id,
            tenures,
            works,
            byways,
            risings,
            tracts,
            wealth,
            overgrowth: Vec::new(),
            ruling_since: None,
            former,
            free,
            room,
            addresses,
            roll,
            reach,
            revisions,
        }
    }

    /// The smallest rectangle that holds all that it has planned.
    pub fn area(&self) -> Area<Tile> {
        self.area_of(SettlementId::TOWN)
    }

    pub fn area_of(&self, settlement: SettlementId) -> Area<Tile> {
        self.plan.settlements[settlement.index()].area
    }

    /// The town and each village that it still has.
    pub fn settlements(&self) -> impl DoubleEndedIterator<Item = SettlementId> {
        (0..self.plan.settlements.len() as u8).map(SettlementId).filter(|&id| !self.area_of(id).is_empty())
    }

    /// The town or village whose districts hold a tile. The town's first grounds count as its own.
    pub fn settlement_at(&self, tile: Tile) -> Option<SettlementId> {
        let ward = self.plan.wards.iter().rev().find(|ward| ward.district_at(tile).is_some());
        ward.map(|ward| ward.settlement).or_else(|| self.plan.holds(tile).then_some(SettlementId::TOWN))
    }

    /// Whether a tile is in a district of the town or of a village, and not in open country.
    pub fn is_built_up(&self, tile: Tile) -> bool {
        self.plan.wards.iter().any(|ward| ward.district_at(tile).is_some())
    }

    pub fn settlement_of(&self, lot: LotId) -> SettlementId {
        if lot.index() < self.plan.lots.len() {
            self.plan.ward_of(lot).settlement
        } else {
            SettlementId::TOWN
        }
    }

    /// Holds all that it draws: its streets, its villages and their land.
    pub fn reach(&self) -> Area<Tile> {
        *self.reach.get(|| {
            let land = self.tracts.iter().map(Tract::reach);
            self.settlements().map(|id| self.area_of(id)).chain(land).fold(self.area(), Area::union)
        })
    }

    /// The smallest rectangle that holds its centre and every lot that is built on.
    pub fn built_area(&self) -> Area<Tile> {
        let lots = self.buildings().map(|building| building.footprint.area());
        lots.fold(Area::around(self.centre(), 0), Area::union)
    }

    pub fn centre(&self) -> Tile {
        self.centre_of(SettlementId::TOWN)
    }

    pub fn centre_of(&self, settlement: SettlementId) -> Tile {
        self.plan.settlements[settlement.index()].centre
    }

    pub fn style(&self) -> Id<TownStyle> {
        self.plan.style
    }

    pub fn districts(&self) -> &[District] {
        &self.plan.districts
    }

    pub fn district_at(&self, tile: Tile) -> DistrictId {
        self.plan.district_at(tile)
    }

    pub fn lots(&self) -> &[Lot] {
        &self.plan.lots
    }

    /// From the oldest to the newest.
    pub fn buildings(&self) -> impl Iterator<Item = &Arc<Building>> {
        self.buildings_of(SettlementId::TOWN)
    }

    pub fn buildings_of(&self, settlement: SettlementId) -> impl Iterator<Item = &Arc<Building>> {
        let listed = self.buildings.iter().zip(self.whole_roll());
        listed.filter(move |(_, listing)| listing.settlement == settlement).map(|(building, _)| building)
    }

    /// Those of the town and its villages whose lots overlap an area, from the oldest to the newest.
    pub fn buildings_in(&self, area: Area<Tile>) -> impl Iterator<Item = &Arc<Building>> {
        let listed = self.whole_roll().iter().enumerate();
        listed
            .filter(move |(_, it)| self.plan.lots[it.lot.index()].area.overlaps(area))
            .map(|(index, _)| &self.buildings[index])
    }

    /// Here or in a village.
    pub fn building(&self, id: BuildingId) -> Option<&Arc<Building>> {
        self.position(id).map(|index| &self.buildings[index])
    }

    /// The building whose outline holds a tile or, failing that, whose wall or door is there.
    pub fn building_at(&self, tile: Tile) -> Option<&Arc<Building>> {
        self.buildings_in(Area::around(tile, 0)).filter(|building| building.bounds.contains(tile)).find(
            |building| {
                building.outline.contains(tile)
                    || matches!(building.footprint.get(tile), Some(Part::Wall | Part::Door))
            },
        )
    }

    pub fn yard_of<'a>(&self, content: &'a Content, building: &Building) -> &'a Yard {
        let district = &content.districts[self.plan.districts[building.district.index()].kind];
        plot::yard(&content.forms[content.buildings[building.kind].form], district, building.seed)
    }

    pub fn building_on(&self, lot: LotId) -> Option<&Arc<Building>> {
        match self.tenures.get(lot.index())? {
            Tenure::Built(id) => self.building(*id),
            Tenure::Free | Tenure::Lost => None,
        }
    }

    /// Sets the wealth, from 0 to 3, of buildings begun from now on.
    pub fn set_wealth(&mut self, wealth: u8) {
        self.wealth = wealth.min(3);
    }

    pub fn flies_standards(&self) -> bool {
        self.ruling_since.is_some()
    }

    pub fn set_standards(&mut self, are_flown: bool, turn: u32) {
        self.ruling_since = are_flown.then_some(turn);
        self.revisions = Cache::default();
    }

    /// From 0, if it is kept up, to [`OVERGROWTH_STAGES`](crate::OVERGROWTH_STAGES).
    pub fn overgrowth(&self) -> usize {
        self.overgrowth.len()
    }

    pub fn set_overgrowth(&mut self, stage: usize, turn: u32) {
        self.overgrowth.resize(stage, turn);
        self.revisions = Cache::default();
    }

    fn position(&self, id: BuildingId) -> Option<usize> {
        // Ids rise, so the search can start near the end. This is fast for building sites, which are looked up daily.
        let first = self.buildings.len().saturating_sub(self.next_id.0.checked_sub(id.0)? as usize);
        Some(first + self.whole_roll()[first..].binary_search_by_key(&id, |listing| listing.id).ok()?)
    }
}
