//! The names from other crates that much of this one uses.

pub(crate) use bevy_ecs::world::World;
pub(crate) use burgage_atlas::WorldSettings;
pub(crate) use burgage_content::{Content, Origin, typed};
pub(crate) use burgage_export::{Format, encode_png, printable, write_json, write_to};
pub(crate) use burgage_paint::Art;
pub(crate) use burgage_save::{Game, SaveError, Target};
pub(crate) use burgage_sim::{Action, ReadEconomy};
pub(crate) use burgage_text::tally;
pub(crate) use clap::{Args, ValueEnum};
pub(crate) use serde::Serialize;
