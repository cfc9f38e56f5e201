//! The one clock, and its calendar.

use std::fmt;

use bevy_ecs::prelude::*;
use burgage_content::schema::Season;
use serde::{Deserialize, Serialize};

pub const SECONDS_PER_DAY: u32 = 86_400;
pub const DAYS_PER_YEAR: u32 = 360;
pub(crate) const DAYS_PER_SEASON: u32 = DAYS_PER_YEAR / 4;
pub(crate) const DAYS_PER_WEEK: u32 = 7;
pub(crate) const WEEKS_PER_YEAR: f32 = DAYS_PER_YEAR as f32 / DAYS_PER_WEEK as f32;

const MORNING: u32 = 8 * 3600;
const EVENING: u32 = 18 * 3600;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock {
    pub(crate) turn: u32,
    pub(crate) second: u32,
}

impl Default for Clock {
    fn default() -> Self {
        Self { turn: 0, second: MORNING }
    }
}

impl Clock {
    /// Whole days since the founding.
    pub fn turn(self) -> u32 {
        self.turn
    }

    pub fn second_of_day(self) -> u32 {
        self.second
    }

    /// Days since the founding, with the part of today that has passed.
    pub fn days(self) -> f64 {
        f64::from(self.turn) + f64::from(self.second) / f64::from(SECONDS_PER_DAY)
    }

    /// Since the founding.
    pub(crate) fn seconds(self) -> u64 {
        u64::from(self.turn) * u64::from(SECONDS_PER_DAY) + u64::from(self.second)
    }

    /// The moment that is so many hours later.
    pub(crate) fn hours_on(self, hours: i32) -> Self {
        let (later, day) =
            (self.seconds() + u64::from(hours.unsigned_abs()) * 3600, u64::from(SECONDS_PER_DAY));
        Self { turn: (later / day) as u32, second: (later % day) as u32 }
    }

    /// The next moment at which it is that hour of the day.
    pub(crate) fn next_strike_of(self, hour: i32) -> Self {
        let today = Self { second: 0, ..self }.hours_on(hour);
        if today > self { today } else { today.hours_on(24) }
    }

    /// None while it is day.
    pub(crate) fn seconds_until_day(self) -> u32 {
        match self.second {
            MORNING..EVENING => 0,
            second => (SECONDS_PER_DAY + MORNING - second) % SECONDS_PER_DAY,
        }
    }

    /// Shown as "12 Spring, year 3".
    pub fn date(self) -> Date {
        Date(self.turn)
    }

    pub fn season(self) -> Season {
        self.date().season()
    }

    /// As in "08:30".
    pub fn time_of_day(self) -> String {
        format!("{:02}:{:02}", self.second / 3600, self.second / 60 % 60)
    }
}

/// A turn, read by the calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub u32);

impl Date {
    /// Counted from 1.
    pub fn year(self) -> u32 {
        self.0 / DAYS_PER_YEAR + 1
    }

    pub fn season(self) -> Season {
        [Season::Spring, Season::Summer, Season::Autumn, Season::Winter]
            [(self.0 / DAYS_PER_SEASON % 4) as usize]
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {:?}, year {}", self.0 % DAYS_PER_SEASON + 1, self.season(), self.year())
    }
}
