//! The trait of every type that is loaded into a table.

use serde::de::DeserializeOwned;

/// A kind of content that files list by id, and that a mod may add to or replace by id.
pub trait Entry: DeserializeOwned {
    /// The entries are in `<TABLE>.ron` and in every `.ron` file under `<TABLE>/`.
    const TABLE: &'static str;
    /// What a message calls one entry.
    const NOUN: &'static str;
}
