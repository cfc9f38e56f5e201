//! The tiles of one cell, derived from the atlas and the towns.
//!
//! Every tile is a function of its position and the [`Sources`] alone, so chunks agree along their
//! margins and can be made in any order, on any thread.

mod cache;
mod chunk;
mod coarse;
mod draft;
mod interiors;
mod patterns;
mod places;
mod prelude;
mod sources;
mod stages;
mod survey;

pub use cache::TileCache;
pub use chunk::{Chunk, MARGIN, TileData};
pub use draft::ChunkDraft;
pub use interiors::{Interiors, PlaceId};
pub use sources::{Sources, settlement_among};
pub use stages::ChunkStage;
pub use survey::{survey, survey_part};
