//! A generated world as plain data, and its fields at any point.

mod record;
mod settings;

pub use record::*;
pub use settings::*;
