//! The world stages and chunk stages, as systems.

mod chunks;
mod cover;
mod daughter;
mod generate;
mod heightmap;
mod link;
mod new_town;
mod prelude;
mod shaping;
mod stages;
mod tools;
mod village;

pub use chunks::{ChunkIndex, ChunkPlugin, ChunkSources, ChunkSystems, ChunksPerBatch, Loaded, WantedChunks};
pub use cover::{Cover, change_cover, riches_at};
pub use daughter::{charter_village, found_daughter};
pub use generate::{GenerateError, generate};
pub use heightmap::{PictureError, with_picture};
pub use link::{new_road, new_sea_lane};
pub use new_town::{SiteError, found_town, free_site};
pub use shaping::{Edit, EditError, edited, town_site};
pub use village::{Hinterland, VILLAGE_RANGE, plan_village};
