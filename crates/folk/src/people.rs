//! The people that a city's population figure is made of.
//!
//! Nothing here runs in a turn. A city's [`Roll`](roll::Roll) says who lives and works where, and its [`Day`]
//! where each of them is at every step. Both are derived when they are asked for.

mod acquaintance;
mod agenda;
mod bonds;
mod community;
mod day;
mod household;
mod jobs;
mod life_story;
mod mood;
mod person;
mod planning;
mod premises;
mod roll;
mod rolls;
mod streets;
mod ways;

pub(crate) use self::{
    acquaintance::{Acquaintances, Meeting},
    agenda::Agenda,
    day::{Day, Posture},
    rolls::{Hiring, RollCache},
};
pub use burgage_history::Sex;

pub use self::{
    acquaintance::{meet, pick_pocket, pocket},
    bonds::{Bond, bonds},
    community::Community,
    day::Tick,
    household::{PersonId, Tie},
    jobs::Job,
    life_story::life_story,
    mood::{Cause, Temper},
    person::{Person, people, person, residents, stationed, tie, workers},
    rolls::{Register, Townsfolk},
};
