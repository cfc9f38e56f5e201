//! Invented languages and the names they make.
//!
//! A palette of sounds is narrowed to one language's [`Phonology`](phonology::Phonology), which coins a
//! root for every word. A name joins two roots that are true of the thing named, passes through the
//! language's sound changes, and is then spelt.

mod change;
mod language;
mod name_filter;
mod naming;
mod phonology;
mod register;
mod sounds;
mod spelling;

pub use burgage_content::schema::Named;
pub use language::Language;
pub use naming::likely_facts;
pub use register::Register;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    pub meaning: String,
}
