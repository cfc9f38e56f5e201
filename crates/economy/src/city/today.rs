//! The date, content and map that every system of a turn reads.

use bevy_ecs::system::SystemParam;
use burgage_atlas::CitySite;
use burgage_history::Event;

use super::City;
use crate::{
    clock::Clock,
    frontiers::Frontiers,
    geography::{Catalog, Geography},
    network::Network,
    prelude::*,
};

#[derive(SystemParam)]
pub struct Today<'w> {
    catalog: Res<'w, Catalog>,
    geography: Res<'w, Geography>,
    frontiers: Res<'w, Frontiers>,
    pub clock: Res<'w, Clock>,
}

impl Today<'_> {
    pub fn content(&self) -> &Content {
        &self.catalog.0
    }

    pub fn atlas(&self) -> &Atlas {
        self.geography.atlas()
    }

    pub fn network(&self) -> &Network {
        &self.geography.network
    }

    pub fn geography(&self) -> &Geography {
        &self.geography
    }

    pub fn frontiers(&self) -> &Frontiers {
        &self.frontiers
    }

    /// Since the system last ran.
    pub(crate) fn have_ways_changed(&self) -> bool {
        self.frontiers.is_changed() || self.geography.is_changed()
    }

    pub fn site(&self, city: &City) -> &CitySite {
        self.atlas().site(city.id)
    }

    pub fn turn(&self) -> u32 {
        self.clock.turn()
    }

    /// True one day in `period`, and on different days for different cities.
    pub fn comes_round(&self, city: &City, period: u32) -> bool {
        city.comes_round(self.turn(), period)
    }

    /// The day of the week on which a city does its slower business.
    pub fn is_market_day(&self, city: &City) -> bool {
        self.comes_round(city, DAYS_PER_WEEK)
    }

    pub(crate) fn days_since_market(&self, city: &City) -> u32 {
        (self.turn() + city.id.0) % DAYS_PER_WEEK
    }

    /// A city's work and shopping are reckoned twice a week, since most days are like the one before.
    /// Gives the days since the last reckoning, if one is due.
    pub(super) fn days_to_reckon(&self, city: &City) -> Option<f32> {
        const MIDWEEK: u32 = DAYS_PER_WEEK.div_ceil(2);
        match self.days_since_market(city) {
            0 => Some((DAYS_PER_WEEK - MIDWEEK) as f32),
            MIDWEEK => Some(MIDWEEK as f32),
            _ => None,
        }
    }

    pub fn day_of_year(&self) -> u32 {
        self.turn() % DAYS_PER_YEAR
    }

    /// Records an event at the city's centre, with no cause. The caller may change both.
    pub fn record<'h>(&self, history: &'h mut History, city: &City, kind: EventKind) -> &'h mut Event {
        history.record(self.turn(), city.id, self.site(city).centre, kind)
    }

    pub fn seed(&self, city: &City, purpose: &str) -> Seed {
        city.seed.with(self.turn().into()).branch(purpose)
    }
}

impl City {
    /// Once in each period, on a turn that differs between cities.
    pub(super) fn comes_round(&self, turn: u32, period: u32) -> bool {
        (turn + self.id.0).is_multiple_of(period)
    }
}
