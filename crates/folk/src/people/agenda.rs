//! All that a city's day is planned from, so that the planning can wait, and be done on any thread.

use burgage_economy::{Buildings, Gathering, Sky, Work};
use burgage_layout::SettlementId;

use super::{Community, Day, Register, roll::LazyRoll};
use crate::prelude::*;

pub(crate) struct Agenda {
    pub(super) city: CityId,
    pub(super) settlement: SettlementId,
    pub(super) number: i64,
    pub(super) seed: Seed,
    pub(super) roll: Arc<LazyRoll>,
    pub(super) sources: Sources,
    pub(super) buildings: Buildings,
    pub(super) sites: Vec<Work>,
    pub(super) has_plague: bool,
    pub(super) gathering: Option<Gathering>,
    /// By the hour.
    pub(super) is_wet: [bool; 24],
    pub(super) arrivals: Vec<Arrival>,
    day: OnceLock<Option<Arc<Day>>>,
}

/// A load that comes in today.
pub(super) struct Arrival {
    pub(super) hour: f32,
    pub(super) at: Tile,
}

impl Agenda {
    pub(super) fn draw_up(
        register: Register,
        community: Community,
        roll: Arc<LazyRoll>,
        number: i64,
    ) -> Option<Self> {
        let Community { city, settlement } = community;
        let (view, sources) =
            (register.economy.city(city).filter(|view| community.people(view) > 0)?, register.sources());
        let loads = register.economy.shipments().iter().filter(|load| load.to == city && community.is_town());
        let arrivals = loads.filter(|load| i64::from(load.due) == number + 1).map(|load| Arrival {
            hour: (load.arrival().fract() * 24.0) as f32,
            at: Tile::containing(load.position(sources.fields.atlas(), load.due.into()).0),
        });
        let (turn, cell) = (u32::try_from(number).unwrap_or(0), register.economy.atlas().site(city).cell);
        let sky = |hour| Sky::over(register.economy, cell, f64::from(turn) + (hour as f64 + 0.5) / 24.0);
        Some(Self {
            city,
            settlement,
            number,
            seed: view.city.seed,
            roll,
            buildings: view.buildings.clone(),
            sites: view.works.sites.clone(),
            has_plague: view.fortune.plague.is_some(),
            gathering: view.gathering(turn).filter(|_| community.is_town()),
            is_wet: std::array::from_fn(|hour| sky(hour).is_wet()),
            arrivals: arrivals.collect(),
            sources,
            day: OnceLock::new(),
        })
    }

    pub(crate) fn day(&self) -> Option<Arc<Day>> {
        self.day.get_or_init(|| Day::plan(self).map(Arc::new)).clone()
    }

    pub(crate) fn is_planned(&self) -> bool {
        self.day.get().is_some()
    }
}
