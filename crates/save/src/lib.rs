//! Saved games and settings, the folders they live in, and what may replace a file. `docs/contributing/saves.md` has the format.

mod container;
mod disk;
mod error;
mod folders;
mod game;
mod header;
mod identity;
mod migration;
mod permission;
mod replacement;
mod settings;
mod slots;
mod target;
mod world_file;

pub use container::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
pub use error::{Cause, SaveError};
pub use folders::{Folders, safe_file_stem};
pub use game::{delete, list, read, write};
pub use header::{Header, read_header};
pub use identity::{Game, GameId};
pub use replacement::{Replacement, abandon_replacements};
pub use settings::{load_settings, store_settings};
pub use slots::{AUTOSAVES, Slot};
pub use target::{Outset, Target};
pub use world_file::{read_world_file, world_file};

/// The format that this release writes.
pub const VERSION: u32 = 3;
/// The earliest that it reads.
pub const OLDEST_VERSION: u32 = 2;
