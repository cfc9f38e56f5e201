//! Outlined text, for exported pictures.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

use crate::prelude::*;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the embedded font is valid")
});

/// The font is thin, so each letter is drawn again at these offsets, in pixels.
const STRIKES: [(f32, f32); 3] = [(0.0, 0.0), (0.5, 0.0), (0.25, 0.25)];
/// Letters are drawn this many times too large, then turned and shrunk into place.
const FINENESS: f32 = 4.0;
const SLANT: f32 = 0.2;
const OUTLINE: f32 = 1.7;

/// Coverage by pixel.
pub(crate) type Mask = Grid<Tile, f32>;

pub(crate) struct Lettering {
    glyphs: Vec<Glyph>,
    slant: f32,
    /// In pixels.
    pub(crate) size: Vec2,
}

impl Lettering {
    pub(crate) fn new(text: &str, font_size: f32, spacing: f32, is_italic: bool) -> Self {
        let font = FONT.as_scaled(1.15 * font_size);
        let (mut glyphs, mut x) = (Vec::<Glyph>::new(), 0.0);
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            x += glyphs.last().map_or(0.0, |last| font.kern(last.id, id) + spacing);
            glyphs.push(id.with_scale_and_position(font.scale, point(x, font.ascent().round())));
            x += font.h_advance(id);
        }
        Self { glyphs, slant: if is_italic { SLANT } else { 0.0 }, size: Vec2::new(x + 1.0, font.height()) }
    }

    /// The letters, with the text's top left at a pixel before it is tilted about its middle.
    pub(crate) fn mask(&self, at: Tile, tilt: f32) -> Mask {
        let (half, turn) = (self.size / 2.0, Vec2::from_angle(tilt));
        let place = |point: Vec2| {
            let offset = point - half;
            Tile::containing(at.corner() + half + turn.rotate(offset - Vec2::X * self.slant * offset.y))
        };
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| place(corner * self.size));
        let mut mask = Grid::filled(Area::bounding(corners).unwrap_or_default().grown(6), 0.0_f32);
        for glyph in &self.glyphs {
            let position = point(glyph.position.x * FINENESS, glyph.position.y * FINENESS);
            let large = glyph.id.with_scale_and_position(glyph.scale.y * FINENESS, position);
            let Some(outline) = FONT.outline_glyph(large) else { continue };
            let corner = Vec2::new(outline.px_bounds().min.x, outline.px_bounds().min.y) + 0.5;
            outline.draw(|x, y, coverage| {
                let point = (corner + Vec2::new(x as f32, y as f32)) / FINENESS;
                for strike in STRIKES.into_iter().filter(|_| coverage > 0.0) {
                    if let Some(inked) = mask.get_mut(place(point + Vec2::from(strike))) {
                        *inked = (*inked + 0.6 * coverage / (FINENESS * FINENESS)).min(1.0);
                    }
                }
            });
        }
        mask
    }
}

/// A mask, spread outwards to make a rim around it.
pub(crate) fn outline(mask: &Mask) -> Mask {
    Grid::from_fn(mask.area(), |pixel| {
        let from =
            |near| (1.5 * mask[near]).min(1.0) * (OUTLINE + 0.5 - pixel.distance(near)).clamp(0.0, 1.0);
        Area::around(pixel, 2).intersection(mask.area()).iter().map(from).fold(0.0, f32::max)
    })
}
