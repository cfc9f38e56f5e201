//! The turn and the time of day.

use burgage_content::schema::Season;

use crate::prelude::*;

pub const SECONDS_PER_DAY: u32 = 86_400;

const MORNING: u32 = 8 * 3600;
const EVENING: u32 = 18 * 3600;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock {
    pub turn: u32,
    pub second: u32,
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
    pub fn seconds(self) -> u64 {
        u64::from(self.turn) * u64::from(SECONDS_PER_DAY) + u64::from(self.second)
    }

    /// The moment that is so many hours later.
    pub fn hours_on(self, hours: i32) -> Self {
        let (later, day) =
            (self.seconds() + u64::from(hours.unsigned_abs()) * 3600, u64::from(SECONDS_PER_DAY));
        Self { turn: (later / day) as u32, second: (later % day) as u32 }
    }

    /// The next moment at which it is that hour of the day.
    pub fn next_strike_of(self, hour: i32) -> Self {
        let today = Self { second: 0, ..self }.hours_on(hour);
        if today > self { today } else { today.hours_on(24) }
    }

    /// Zero while it is day.
    pub fn seconds_until_day(self) -> u32 {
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
