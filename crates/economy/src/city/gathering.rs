//! The days on which a town's square fills.

use burgage_history::DAYS_PER_SEASON;

use super::CityView;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gathering {
    /// Weekly, on the day that the town trades.
    Market,
    /// Once a season, on a day of the town's own.
    Feast,
}

impl CityView<'_> {
    /// Nobody gathers in a plague, or feasts after a failed harvest.
    pub fn gathering(&self, turn: u32) -> Option<Gathering> {
        let feast_day = self.city.seed.branch("feast").below(DAYS_PER_SEASON as usize) as u32;
        let is_lean = self.fortune.weather.is_some() && self.fortune.harvest < 1.0;
        match () {
            () if self.people.count == 0 || self.fortune.plague.is_some() => None,
            () if turn % DAYS_PER_SEASON == feast_day && !is_lean => Some(Gathering::Feast),
            () => self.city.comes_round(turn, DAYS_PER_WEEK).then_some(Gathering::Market),
        }
    }
}
