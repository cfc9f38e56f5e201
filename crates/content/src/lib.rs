//! The schemas of the game's data, and the files they load from.

mod catalog;
mod files;
mod id;
mod load;
mod names;
mod problem;
pub mod schema;
mod table;
mod values;

pub use catalog::Content;
pub use files::{File, Files};
pub use id::{Id, IdMap};
pub use problem::{Origin, Problem, Problems};
pub use table::{Entry, Table};
pub use values::{Colour, Share, Span};
