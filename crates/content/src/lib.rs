//! The schemas of the game's data, and the files they load from.

mod catalog;
mod change;
mod clash;
mod files;
mod id;
pub mod limits;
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

pub use catalog::Content;
pub use clash::Clash;
pub use files::{File, Files};
pub use id::{Id, IdMap};
pub use mods::{ModInfo, find_mods};
pub use problem::{Origin, Problem, Problems, no_such};
pub use starter::write_built_in;
pub use table::{Entry, Table};
pub use values::{Colour, Share, Span};
