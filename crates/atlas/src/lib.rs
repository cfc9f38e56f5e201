//! A generated world as plain data, and its fields at any point.

mod check;
mod code;
mod dungeon;
mod edits;
mod feature;
mod fields;
mod headcounts;
mod ids;
mod keeping;
mod named;
mod past;
mod places;
mod record;
mod settings;
mod site_kind;

pub use code::CodeError;
pub use dungeon::{DungeonSite, compass};
pub use edits::*;
pub use feature::*;
pub use fields::*;
pub use headcounts::Headcounts;
pub use ids::*;
pub use named::Place;
pub use places::*;
pub use record::*;
pub use settings::*;
pub use site_kind::SiteKind;
