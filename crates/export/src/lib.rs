//! Writes the world, a town, a dungeon or a region as a file for other tools. Start from [`Export`].
//!
//! To add a format, add it to [`Format`], `Format::ALL` and [`Subject::formats`], all in `format.rs`. The compiler
//! then asks for its arm in [`Export::write_from`], which calls a writer in a file of its own, such as `tmx.rs`.
//! The command line and the Export dialog need no change to offer it.

#![allow(clippy::disallowed_methods, reason = "no export feeds back into a game")]

mod atlas;
mod book;
mod chart;
mod details;
mod dungeon;
mod edition;
mod error;
mod export;
mod format;
mod gazetteer;
mod geojson;
mod look;
mod outlines;
mod output;
mod picture;
mod plain;
mod png;
mod prelude;
mod remake;
mod subject;
mod tiles;
mod timelapse;
mod tmx;
mod town;
mod vtt;

pub use chart::caption;
pub use edition::Audience;
pub use error::Error;
pub use export::{Export, LONGEST_REGION};
pub use format::Format;
use look::Look;
pub use look::Style;
pub use output::{check_writable, write_json, write_to};
pub use picture::WORLD_SCALE_RANGE;
pub use plain::{printable, write_table};
pub use png::encode_png;
pub use subject::Subject;
pub use tiles::FLOORS;

/// The style sheet of the gazetteer and the history book.
const STYLE: &str = include_str!("page.css");
