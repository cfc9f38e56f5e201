//! The people that a city's population figure is made of.
//!
//! Nothing here runs in a turn. A city's [`Roll`](roll::Roll) says who lives and works where, and its
//! [`Day`](day::Day) where each of them is at every step. Both are derived when they are asked for. The camera
//! draws that, and those near the character follow it step by step, as far as they are let.

mod acquaintance;
mod agenda;
mod day;
mod household;
mod jobs;
mod mood;
mod muster;
mod person;
mod planning;
mod premises;
mod roll;
mod streets;
mod townsperson;
mod walking;
mod ways;

pub(crate) use acquaintance::{meet, pick_pocket, pocket};
pub(crate) use agenda::Agenda;
pub(crate) use day::{Day, Posture, Tick};
pub use household::{PersonId, Sex, Tie};
pub use jobs::Job;
pub use mood::{Cause, Mood, Temper};
pub(crate) use muster::{Musters, agenda_of, day_of};
pub(crate) use person::people;
pub use person::{Person, person, residents, stationed, tie, workers};
pub(crate) use townsperson::{Folk, Townsperson, detain, figures, knock_out};
pub(crate) use walking::go_about;
