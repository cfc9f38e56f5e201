//! Invented languages and the names they make.

use serde::{Deserialize, Serialize};

/// A name, and what it says in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub text: String,
    pub meaning: String,
}
