//! What each content file holds.

mod economy;
mod tile;
mod time;
mod town;
mod world;

pub use economy::*;
pub use tile::*;
pub use time::*;
pub use town::*;
pub use world::*;
