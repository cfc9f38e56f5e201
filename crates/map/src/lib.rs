//! The atlas as a picture, for any window at any scale, and the labels that go on it.
#![allow(clippy::disallowed_methods, reason = "no picture feeds back into a game")]

mod canvas;
mod colours;
mod farmland;
mod hatching;
mod label;
mod land;
mod lettering;
mod lines;
mod overlay;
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
    overlay::{add_labels, caption, scale_bar},
    picture::paint,
    placing::{PlacedLabel, declutter},
    regions::{Wash, paint_regions},
    sources::MapSources,
    territory::{realm_colour, territories},
    water::DEEP_SEA,
    window::Window,
};
