//! Invented languages and the names they make.
//!
//! A palette of sounds is narrowed to one language's [`Phonology`](phonology::Phonology), which coins a
//! root for every word. A name joins two roots that are true of the thing named, passes through the
//! language's sound changes, and is then spelt.

mod change;
mod fresh;
mod language;
mod name_filter;
mod naming;
mod phonology;
mod register;
mod sounds;
mod spelling;

pub use burgage_content::schema::Named;
pub use fresh::fresh_names;
pub use language::Language;
pub use name_filter::prepare_name_filter;
pub use naming::likely_facts;
pub use register::Register;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    pub meaning: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name needs at least one letter")]
    Empty,
    #[error("a name may have at most {} characters", Name::LONGEST)]
    TooLong,
    #[error("a name must be one line of text")]
    Unprintable,
}

impl Name {
    pub const LONGEST: usize = 40;

    /// A name that a player has typed. It has no meaning, which tells it from those that were coined.
    pub fn given(typed: &str) -> Result<Self, NameError> {
        let text = burgage_content::typed::tidied(typed);
        match text.chars().count() {
            0 => Err(NameError::Empty),
            count if count > Self::LONGEST => Err(NameError::TooLong),
            _ if text.contains(char::is_control) => Err(NameError::Unprintable),
            _ => Ok(Self { text, meaning: String::new() }),
        }
    }
}
