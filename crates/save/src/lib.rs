//! Saved games and settings, and the folders they live in. `docs/saves.md` describes the format.

mod container;
mod disk;
mod error;
mod folders;
mod game;
mod header;
mod migration;
mod settings;

pub use container::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
pub use error::{Cause, SaveError};
pub use folders::{AUTOSAVES, Folders, safe_file_stem};
pub use game::{delete, list, read, read_header, write};
pub use header::Header;
pub use migration::VERSION;
pub use settings::{load_settings, store_settings};
