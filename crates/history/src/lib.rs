//! What has happened in a world, as data, and how it is put into words.
//!
//! To add a kind of event, add it to [`EventKind`] and [`Category`], word it in [`Wording`], and
//! [record](History::record) it where it happens. An [`Affair`] needs only a line in its table.

mod affair;
mod calendar;
mod cast;
mod category;
mod event;
mod grievance;
mod importance;
mod page;
mod power;
mod prose;
mod record;
mod wording;

use bevy_app::{App, Plugin};

pub use self::{
    affair::{Affair, AffairKind, Motive},
    calendar::{DAYS_PER_SEASON, DAYS_PER_WEEK, DAYS_PER_YEAR, Date, WEEKS_PER_YEAR, ago, hence, season},
    cast::{
        Cast, FaithRecord, Form, HouseRecord, Lifetime, Notable, Office, RealmRecord, Sex, Term, WarRecord,
    },
    category::Category,
    event::{Event, EventId, EventKind, GREAT_FIRE, Weather},
    grievance::Grievance,
    importance::Importance,
    page::{FaithId, HouseId, NotableId, Page, RealmId, WarId},
    power::{Intent, Portent, Power, PowerEntry, PowerGroup, Target},
    prose::{Prose, Span},
    record::{EventsInHand, History},
    wording::{Telling, Wording},
};

/// Gives the world an empty [`History`] and [`Cast`].
pub struct HistoryPlugin;

impl Plugin for HistoryPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<History>().init_resource::<Cast>();
    }
}
