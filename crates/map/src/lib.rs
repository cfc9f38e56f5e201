//! The atlas as a picture, for any window at any scale, and the labels that go on it.
#![allow(clippy::disallowed_methods, reason = "no picture feeds back into a game")]

mod canvas;
mod colours;
mod hatching;
mod label;
mod land;
mod lettering;
mod lines;
mod overlay;
mod placing;
mod regions;
mod towns;
mod water;
mod window;
mod woods;

use std::sync::Arc;

use burgage_atlas::Fields;
use burgage_content::Content;
use burgage_layout::Town;
use image::RgbaImage;
use rayon::prelude::*;

use crate::{canvas::Canvas, colours::Palette};
pub use crate::{
    label::{Label, LabelKind, labels},
    overlay::{caption, paint_labelled, scale_bar},
    placing::{PlacedLabel, declutter},
    regions::paint_regions,
    water::DEEP_SEA,
    window::Window,
};

/// Pictures are painted in parallel, in bands of this many rows.
const BAND: usize = 64;

/// What a map shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub content: &'a Content,
    pub fields: &'a Fields,
    /// By `CityId`. Sites past its end have no town yet.
    pub towns: &'a [Arc<Town>],
}

/// Paints the land, water, routes and towns, without labels or markers.
///
/// A pixel depends only on its place and the scale, so windows of one scale join without a seam.
pub fn paint(scene: &Scene, window: Window) -> RgbaImage {
    let mut image = RgbaImage::new(window.width, window.height);
    let (palette, row) = (Palette::new(scene, window), 4 * window.width.max(1) as usize);
    image.par_chunks_mut(row * BAND).enumerate().for_each(|(band, bytes)| {
        let mut canvas = Canvas::new(window, band * BAND, bytes.len() / row);
        let towns = towns::Plans::new(scene, &canvas);
        land::paint(&mut canvas, scene.fields, &palette);
        towns.paint_ground(&mut canvas, &palette);
        hatching::paint(&mut canvas, scene.fields, &palette, &towns);
        woods::paint(&mut canvas, scene.fields, &palette, &towns);
        land::shade(&mut canvas);
        lines::paint_rivers(&mut canvas, scene.fields, &palette);
        water::ink_shores(&mut canvas, &palette);
        lines::paint_ways(&mut canvas, scene.fields, &palette);
        towns.paint_works(&mut canvas, &palette);
        canvas.write(bytes);
    });
    image
}
