//! How large content may be. Anything larger is refused before it is read.

const MEGABYTE: u64 = 1_000_000;

pub const MAX_FILE_BYTES: u64 = 2 * MEGABYTE;
/// A minute of sound, as a CD holds it.
pub const MAX_WAV_BYTES: u64 = 12 * MEGABYTE;
/// For all the files that the game reads from one mod.
pub const MAX_MOD_BYTES: u64 = 32 * MEGABYTE;
/// Counts stray files and folders too, so that naming a whole disk as a mod fails quickly.
pub const MAX_MOD_FILES: usize = 10_000;
/// For one table, over all layers.
pub const MAX_ENTRIES: usize = 4096;
pub const MAX_ID_CHARS: usize = 64;
/// The levels of templates within templates.
pub const MAX_DETAIL_DEPTH: usize = 16;
/// For one building or one chamber of a dungeon. Whatever would come after is left out.
pub const MAX_DETAILS: usize = 4000;

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes / MEGABYTE)
}
