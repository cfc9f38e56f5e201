//! Markers, names and a scale bar, drawn into a picture for export.

use burgage_atlas::Headcounts;

use crate::{
    Label, LabelKind, MapSources, PlacedLabel, Window,
    canvas::coverage,
    declutter, labels,
    lettering::{Lettering, Mask, outline},
    prelude::*,
};

const INK: [u8; 3] = [0x2a, 0x20, 0x1a];
const PAPER: [u8; 3] = [0xf7, 0xef, 0xd8];
/// In pixels: the longest scale bar, and its distance from the corner.
const BAR: f32 = 180.0;
const INSET: i32 = 18;

/// Draws markers, names and a scale bar on the picture of a window.
pub fn add_labels(image: &mut RgbaImage, sources: &MapSources, window: Window, people: &Headcounts) {
    let labels = labels(sources.fields.atlas(), sources.content, people);
    for PlacedLabel { label, anchor, text_at } in declutter(&labels, window, &[], |it| lettering(it).size) {
        match (label.kind, label.marker_radius()) {
            (LabelKind::Dungeon(_), Some(radius)) => draw_arch(image, anchor, radius, label),
            (_, Some(_)) => draw_marker(image, anchor, label),
            (_, None) => {}
        }
        if let Some(at) = text_at {
            let mask = lettering(label).mask(Tile::containing(at + 0.5), label.tilt);
            draw_outlined(image, &mask, label.colours());
        }
    }
    draw_scale_bar(image, window);
}

/// Writes a line of outlined text in the top left corner of any picture.
pub fn caption(image: &mut RgbaImage, text: &str) {
    let mask = Lettering::new(text, 18.0, 0.5, false).mask(Tile::new(INSET / 2, INSET / 3), 0.0);
    draw_outlined(image, &mask, (PAPER, INK));
}

/// The longest round number of tiles that fits in so many pixels, and its length in pixels.
pub fn scale_bar(tiles_per_pixel: f32, longest: f32) -> (u32, f32) {
    let round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    let tiles = round.take_while(|&tiles| tiles as f32 <= longest * tiles_per_pixel).last().unwrap_or(1);
    (tiles, tiles as f32 / tiles_per_pixel)
}

fn lettering(label: &Label) -> Lettering {
    Lettering::new(&label.text, label.font_size(), label.letter_spacing(), label.is_italic())
}

fn draw_marker(image: &mut RgbaImage, centre: Vec2, label: &Label) {
    for (radius, colour) in label.marker() {
        let area = Area::around(Tile::containing(centre), radius as i32 + 2);
        let disc = Grid::from_fn(area, |pixel| coverage(radius - pixel.centre().distance(centre)));
        draw(image, &disc, colour, 1.0);
    }
}

/// A doorway: round above, and square below.
fn draw_arch(image: &mut RgbaImage, centre: Vec2, radius: f32, label: &Label) {
    let area = Area::around(Tile::containing(centre), radius as i32 + 2);
    let (dark, pale) = label.colours();
    for (half, colour) in [(radius + 0.6, dark), (radius - 0.5, pale), (radius - 1.7, dark)] {
        let inside = |pixel: Tile| {
            let offset = pixel.centre() - centre;
            coverage((half - offset.with_y(offset.y.min(0.0)).length()).min(radius - offset.y))
        };
        draw(image, &Grid::from_fn(area, inside), colour, 1.0);
    }
}

fn draw_scale_bar(image: &mut RgbaImage, window: Window) {
    let (tiles, length) = scale_bar(window.tiles_per_pixel, BAR.min(window.width as f32 / 3.0));
    let bar = Area::new(Tile::new(INSET, window.height as i32 - INSET), length.round() as i32, 4);
    let is_pale = |pixel: Tile| (pixel.x - bar.min.x) * 5 / bar.width % 2 == 0;
    draw(image, &Grid::filled(bar.grown(1), 1.0), INK, 1.0);
    draw(image, &Grid::from_fn(bar, |pixel| f32::from(is_pale(pixel))), PAPER, 1.0);
    let text = Lettering::new(&format!("{tiles} tiles"), 12.0, 0.3, false);
    draw_outlined(image, &text.mask(bar.min.offset(0, -4 - text.size.y as i32), 0.0), (PAPER, INK));
}

fn draw_outlined(image: &mut RgbaImage, mask: &Mask, (letters, rim): ([u8; 3], [u8; 3])) {
    draw(image, &outline(mask), rim, 0.85);
    draw(image, mask, letters, 1.0);
}

fn draw(image: &mut RgbaImage, mask: &Mask, colour: [u8; 3], opacity: f32) {
    for (at, &coverage) in mask.iter() {
        let Some(pixel) = image.get_pixel_mut_checked(at.x as u32, at.y as u32) else { continue };
        for (channel, new) in pixel.0.iter_mut().zip(colour) {
            let old = f32::from(*channel);
            *channel = (old + (f32::from(new) - old) * coverage * opacity + 0.5) as u8;
        }
    }
}
