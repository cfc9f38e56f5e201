//! The world stages and chunk stages, as systems.

mod daughter;
mod generate;
mod stages;
mod tools;

pub use daughter::found_daughter;
pub use generate::{GenerateError, generate};
