//! A town: its plan, and what has been built on it so far.

mod addresses;
mod check;
mod free_lots;
mod growth;
mod history;
mod listing;
mod new_road;
mod revision;
mod streets;

use std::sync::OnceLock;

use burgage_content::schema::Yard;
use burgage_grid::Cell;

pub(crate) use self::streets::{Byway, Works};
use self::{addresses::Addresses, free_lots::Room, history::Former};
pub use self::{addresses::Thoroughfare, listing::Listing, streets::Street};
use crate::{
    Building, BuildingId, District, DistrictId, Lot, LotId, Part, Site, plan::Plan, planning, plot,
    prelude::*,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Town {
    pub(crate) plan: Arc<Plan>,
    /// In order of id.
    buildings: Vec<Arc<Building>>,
    next_id: BuildingId,
    /// One for each lot of the plan.
    pub(crate) tenures: Vec<Tenure>,
    /// One for each stretch of the plan.
    pub(crate) works: Vec<Works>,
    pub(crate) byways: Vec<Arc<Byway>>,
    /// The turn on which each hundredth of the wall was raised.
    wall_raised: Vec<u32>,
    wealth: u8,
    former: Vec<Former>,
    #[serde(skip)]
    room: Cache<Room>,
    #[serde(skip)]
    addresses: Cache<Addresses>,
    #[serde(skip)]
    roll: Cache<Vec<Listing>>,
    #[serde(skip)]
    revisions: Cache<Grid<Cell, u64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tenure {
    Free,
    Built(BuildingId),
    /// Taken by a later road.
    Lost,
}

/// A value derived from the rest of the town on first use.
#[derive(Clone, Debug)]
struct Cache<T>(OnceLock<T>);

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
    /// Plans a town, and opens its central square.
    pub fn plan(site: &Site, content: &Content) -> Self {
        let plan = planning::plan(site, content);
        let mut works = vec![Works::default(); plan.stretches.len()];
        works[0].opened = Some(0);
        Self {
            buildings: Vec::new(),
            next_id: BuildingId(0),
            tenures: vec![Tenure::Free; plan.lots.len()],
            works,
            byways: Vec::new(),
            wall_raised: Vec::new(),
            wealth: 0,
            former: Vec::new(),
            room: Cache::default(),
            addresses: Cache::default(),
            roll: Cache::default(),
            revisions: Cache::default(),
            plan: Arc::new(plan),
        }
    }

    /// The grounds that it may fill.
    pub fn area(&self) -> Area<Tile> {
        self.plan.water.area()
    }

    /// The smallest rectangle that holds its centre and every lot that is built on.
    pub fn built_area(&self) -> Area<Tile> {
        let lots = self.buildings().map(|building| building.footprint.area());
        lots.fold(Area::around(self.centre(), 0), Area::union)
    }

    pub fn centre(&self) -> Tile {
        self.plan.centre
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
        self.buildings.iter()
    }

    pub fn building(&self, id: BuildingId) -> Option<&Arc<Building>> {
        self.position(id).map(|index| &self.buildings[index])
    }

    /// The building whose outline holds a tile or, failing that, whose wall or door is there.
    pub fn building_at(&self, tile: Tile) -> Option<&Arc<Building>> {
        self.buildings().filter(|building| building.bounds.contains(tile)).find(|building| {
            building.outline.contains(tile)
                || matches!(building.footprint.get(tile), Some(Part::Wall | Part::Door))
        })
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

    /// The walk along the whole wall, in tiles.
    pub fn wall_length(&self) -> u32 {
        if self.plan.wall.is_empty() { 0 } else { self.plan.wall_length }
    }

    /// From 0 to 100.
    pub fn wall_progress(&self) -> u8 {
        self.wall_raised.len() as u8
    }

    pub fn set_wall_progress(&mut self, percent: u8, turn: u32) {
        if percent >= 100 {
            self.open_gates(turn);
        }
        self.wall_raised.resize(percent.min(100).into(), turn);
        self.revisions = Cache::default();
    }

    pub fn wall_tiles(&self) -> impl Iterator<Item = Tile> {
        self.plan.wall[..self.wall_standing()].iter().map(|&(tile, _)| tile)
    }

    pub(crate) fn wall_standing(&self) -> usize {
        self.plan.wall.len() * self.wall_raised.len() / 100
    }

    /// Sets the wealth, from 0 to 3, of buildings begun from now on.
    pub fn set_wealth(&mut self, wealth: u8) {
        self.wealth = wealth.min(3);
    }

    fn position(&self, id: BuildingId) -> Option<usize> {
        // Ids rise, so the search can start near the end. This is fast for building sites, which are looked up daily.
        let first = self.buildings.len().saturating_sub(self.next_id.0.checked_sub(id.0)? as usize);
        Some(first + self.roll()[first..].binary_search_by_key(&id, |listing| listing.id).ok()?)
    }
}
