//! What each content file holds.

mod compound;
pub(crate) mod cover;
mod detail;
pub(crate) mod detail_checks;
mod detail_rule;
mod economy;
pub(crate) mod economy_checks;
mod economy_rules;
pub(crate) mod gold;
pub(crate) mod landmark;
mod language;
mod life;
mod story;
pub(crate) mod story_checks;
pub(crate) mod talk;
mod tile;
pub(crate) mod tile_checks;
pub(crate) mod time;
pub(crate) mod town;
mod world;

pub use compound::*;
pub use cover::*;
pub use detail::*;
pub use detail_rule::*;
pub use economy::*;
pub use economy_rules::*;
pub use gold::*;
pub use landmark::*;
pub use language::*;
pub use life::*;
pub use story::*;
pub use talk::*;
pub use tile::*;
pub use time::*;
pub use town::*;
pub use world::*;
