//! The schemas of the game's data, and the files they load from.

mod change;
mod clash;
mod entry;
mod files;
mod id;
mod id_map;
pub mod limits;
mod listed;
mod load;
mod mods;
mod names;
mod package;
mod parse;
mod problem;
mod released_rules;
pub mod schema;
mod source;
mod starter;
mod table;
pub mod typed;
mod values;

pub use clash::Clash;
pub use entry::Entry;
pub use files::{AUDIO_FOLDER, File, Files};
pub use id::Id;
pub use id_map::IdMap;
pub use listed::{Listed, read_listed};
pub use mods::{ModInfo, find_mods};
pub use problem::{Origin, Problem, Problems, no_such};
pub use schema::catalog::Content;
pub use starter::write_built_in;
pub use table::Table;
pub use values::{Colour, Share, Span};
