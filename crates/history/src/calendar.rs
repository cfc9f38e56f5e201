//! Turns as days, seasons and years.

use std::fmt;

use burgage_content::schema::Season;
use burgage_text::so_many;

pub const DAYS_PER_YEAR: u32 = 360;
pub const DAYS_PER_SEASON: u32 = DAYS_PER_YEAR / 4;
pub const DAYS_PER_WEEK: u32 = 7;
pub const WEEKS_PER_YEAR: f32 = DAYS_PER_YEAR as f32 / DAYS_PER_WEEK as f32;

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

/// "yesterday", "last year".
pub fn ago(then: u32, now: u32) -> String {
    let (days, years) = (now.saturating_sub(then), Date(now).year().saturating_sub(Date(then).year()));
    match days {
        0 => "today".to_owned(),
        1 => "yesterday".to_owned(),
        2..14 => format!("{} ago", so_many(days, "day")),
        14..90 => format!("{} ago", so_many(days / 7, "week")),
        _ if years == 0 => format!("in the {}", season(then)),
        _ if years == 1 => "last year".to_owned(),
        _ => format!("{} ago", so_many((days / DAYS_PER_YEAR).max(2), "year")),
    }
}

/// "tomorrow", "in three days".
pub fn hence(days: u32) -> String {
    if days <= 1 { "tomorrow".to_owned() } else { format!("in {}", so_many(days, "day")) }
}

pub fn season(turn: u32) -> &'static str {
    ["spring", "summer", "autumn", "winter"][Date(turn).season() as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_said_from_where_the_speaker_stands() {
        let now = 5 * DAYS_PER_YEAR + 200;
        let said = [0, 1, 9, 30, 150, 300, 800].map(|days| ago(now - days, now));
        let right = [
            "today",
            "yesterday",
            "nine days ago",
            "four weeks ago",
            "in the spring",
            "last year",
            "two years ago",
        ];
        assert_eq!(said, right);
    }
}
