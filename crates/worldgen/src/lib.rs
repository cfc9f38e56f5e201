//! The world stages and chunk stages, as systems.

mod chunks;
mod daughter;
mod generate;
mod prelude;
mod stages;
mod tools;

pub use chunks::{ChunkIndex, ChunkPlugin, ChunkSources, ChunkSystems, ChunksPerFrame, Loaded, WantedChunks};
pub use daughter::found_daughter;
pub use generate::{GenerateError, generate};
