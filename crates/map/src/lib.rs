//! The atlas as a picture, for any window at any scale, and the labels that go on it.
#![allow(clippy::disallowed_methods, reason = "no picture feeds back into a game")]

mod canvas;
mod colours;
mod farmland;
mod hatching;
mod label;
mod land;
mod lines;
mod picture;
mod placing;
mod prelude;
mod regions;
mod sources;
mod territory;
mod towns;
mod water;
mod window;
mod woods;

pub use crate::{
    label::{Label, LabelKind, labels},
    picture::paint,
    placing::{PlacedLabel, declutter},
    regions::{Wash, paint_regions, region_depth},
    sources::MapSources,
    territory::{realm_colour, territories},
    water::DEEP_SEA,
    window::{Window, scale_bar},
};

/// The face of the game's titles, and of all lettering on an exported map. It has only Latin letters.
pub const DISPLAY_FONT: &[u8] = include_bytes!("../fonts/Vollkorn-SemiBold.ttf");
