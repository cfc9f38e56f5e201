//! Outlined text, for pictures that leave the game.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use burgage_grid::{Area, Coord, Grid, Tile, Vec2};

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the embedded font is valid")
});

/// The font is light, so each letter is struck again at these offsets, in pixels.
const STRIKES: [(f32, f32); 3] = [(0.0, 0.0), (0.55, 0.0), (0.25, 0.25)];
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

    /// The letters, with the text's top left at a pixel.
    pub(crate) fn mask(&self, at: Tile) -> Mask {
        let area = Area::new(at, self.size.x as i32, self.size.y as i32).grown(6);
        let mut mask = Grid::filled(area, 0.0_f32);
        for (glyph, (dx, dy)) in self.glyphs.iter().flat_map(|glyph| STRIKES.map(|strike| (glyph, strike))) {
            let position = point(glyph.position.x + dx, glyph.position.y + dy);
            let Some(outline) = FONT.outline_glyph(Glyph { position, ..glyph.clone() }) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let y = corner.y + y as f32;
                let x = corner.x + x as f32 + self.slant * (self.size.y / 2.0 - y);
                let (pixel, spill) = (at.offset(x.floor() as i32, y as i32), x - x.floor());
                for (pixel, share) in [(pixel, 1.0 - spill), (pixel.offset(1, 0), spill)] {
                    if let Some(inked) = mask.get_mut(pixel) {
                        *inked = (*inked + 0.62 * coverage * share).min(1.0);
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
