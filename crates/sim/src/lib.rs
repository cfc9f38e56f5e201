//! The clock, the cities, their trade and the actions that change them.
//!
//! A game enters a [`World`](bevy_ecs::world::World) through [`install`] and leaves it through
//! [`snapshot`]. Only [`act`] changes it; every other function here only reads.

mod action;
mod annals;
mod character;
mod chronicle;
mod city;
mod clock;
mod crew;
mod danger;
mod dither;
mod folk;
mod founding;
mod geography;
mod ground;
mod ledger;
mod life;
mod names;
mod news;
mod offer;
mod pack;
mod persona;
mod sight;
mod snapshot;
mod stealth;
mod step;
mod steward;
mod story;
mod talk;
#[cfg(test)]
mod tests;
mod things;
mod trade;
mod turn;
mod view;
mod wealth;
mod words;

pub use action::{Action, Refusal, act};
pub use annals::Sample;
pub use character::{Character, stride, way_to};
pub use chronicle::{Chronicle, Entry, Happening};
pub(crate) use city::Cities;
pub use city::{MAX_TAX, Stance, WorkId};
pub use clock::{Clock, DAYS_PER_YEAR, Date, SECONDS_PER_DAY};
pub use danger::{Delving, KnownProwler, KnownTrap, Perils, Vigilance, perils};
pub use folk::{
    Cause, Job, Mood, Person, PersonId, Sex, Temper, Tie, person, residents, stationed, tie, workers,
};
pub use founding::{found, found_with};
pub use geography::{Catalog, Geography, sources};
pub use ground::{is_door_open, is_unlocked};
pub use ledger::{GoodAccount, Imbalance, Ledger, audit};
pub use life::{Deal, Fare, Quote, Stalls, fare, stalls};
pub use names::{Address, TownNames, address};
pub use offer::{Offer, offers};
pub use pack::{Item, Pack, Ware};
pub use persona::Persona;
pub use sight::{Memory, Sight};
pub use snapshot::{Inconsistency, Snapshot, install, new_world, snapshot, uninstall};
pub use stealth::*;
pub use step::tidings;
pub use steward::WORTHWHILE;
pub use story::{
    Assignment, Casebook, Companion, Cue, Duty, Footing, Hitch, JobNote, Levy, Magnate, NextStep, Portrait,
    Rope, Scene, Scheme, Signal, Sketch, Speaker, Speech, Stroke, ThreadNote, casebook, check_plan,
    companions, next_step, portrait, ropes, scenes, sketch, unread_scenes, villain,
};
pub use talk::{Conversation, Heard, Journal, Utterance, is_in_earshot, overhear};
pub use things::{Changes, Find, Handling, Store, ThingId, within_reach};
pub use trade::{Shipment, ShipmentId, Shipments, Traffic};
pub use view::*;
pub use wealth::{DistrictReport, Esteem, GoldReport, Mark, Regard, Spending, marks};
