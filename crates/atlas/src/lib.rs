//! A generated world as plain data, and its fields at any point.

mod check;
mod code;
mod fields;
mod record;
mod settings;

pub use code::CodeError;
pub use fields::*;
pub use record::*;
pub use settings::*;
