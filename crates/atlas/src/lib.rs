//! A generated world as plain data, and its fields at any point.

mod check;
mod code;
mod dungeon;
mod fields;
mod headcounts;
mod ids;
mod past;
mod record;
mod settings;

pub use code::CodeError;
pub use dungeon::{DungeonSite, compass};
pub use fields::*;
pub use headcounts::Headcounts;
pub use ids::*;
pub use record::*;
pub use settings::*;
