//! The world stages and chunk stages, as systems.

mod chunks;
mod daughter;
mod generate;
mod link;
mod prelude;
mod stages;
mod tools;
mod village;

pub use chunks::{ChunkIndex, ChunkPlugin, ChunkSources, ChunkSystems, ChunksPerFrame, Loaded, WantedChunks};
pub use daughter::{charter_village, found_daughter};
pub use generate::{GenerateError, generate};
pub use link::{new_road, new_sea_lane};
pub use village::{Hinterland, VILLAGE_RANGE, plan_village};
