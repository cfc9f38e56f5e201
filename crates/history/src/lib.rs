//! What has happened in a world, as data, and how it is put into words.
//!
//! To add a kind of event, add it to [`EventKind`] and [`Category`], word it in [`Wording`], and
//! [record](History::record) it where it happens.

mod calendar;
mod category;
mod event;
mod grievance;
mod record;
mod wording;

use bevy_app::{App, Plugin};

pub use self::{
    calendar::{DAYS_PER_SEASON, DAYS_PER_WEEK, DAYS_PER_YEAR, Date, WEEKS_PER_YEAR, ago, hence, season},
    category::Category,
    event::{Event, EventId, EventKind, Weather},
    grievance::Grievance,
    record::History,
    wording::{GREAT_FIRE, Telling, Wording},
};

/// Gives the world an empty [`History`].
pub struct HistoryPlugin;

impl Plugin for HistoryPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<History>();
    }
}
