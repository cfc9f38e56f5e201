//! Paints the layers of a map in order.

use rayon::prelude::*;

use crate::{
    MapSources, Window, canvas::Canvas, colours::Palette, farmland::Farmland, hatching, land, lines,
    prelude::*, towns, water, woods,
};

/// Pictures are painted in parallel, in bands of this many rows.
const BAND: usize = 64;

/// Paints the land, water, routes and towns, without labels or markers.
///
/// A pixel depends only on its place and the scale, so windows of one scale join without a seam.
pub fn paint(sources: &MapSources, window: Window) -> RgbaImage {
    let mut image = RgbaImage::new(window.width, window.height);
    let (palette, row) = (Palette::new(sources, window), 4 * window.width.max(1) as usize);
    image.par_chunks_mut(row * BAND).enumerate().for_each(|(band, bytes)| {
        let mut canvas = Canvas::new(window, band * BAND, bytes.len() / row);
        let towns = towns::Plans::new(sources, &canvas, woods::reach(&canvas));
        let farmland = Farmland::new(sources, &canvas, woods::reach(&canvas));
        let is_cleared = |point| towns.has_cleared(Tile::containing(point)) || farmland.has_cleared(point);
        land::paint(&mut canvas, sources.fields, &palette);
        farmland.paint(&mut canvas, &palette);
        towns.paint_ground(&mut canvas, &palette);
        hatching::paint(&mut canvas, sources.fields, &palette, is_cleared);
        woods::paint(&mut canvas, sources.fields, &palette, is_cleared);
        land::shade(&mut canvas);
        lines::paint_rivers(&mut canvas, sources.fields, &palette);
        water::ink_shores(&mut canvas, &palette);
        lines::paint_ways(&mut canvas, sources.fields, &palette);
        towns.paint_works(&mut canvas, &palette);
        canvas.write(bytes);
    });
    image
}
