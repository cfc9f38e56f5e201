//! Measures text, and sets it on a chart.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef};

use super::Colour;
use crate::{plain::markup, prelude::*};

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(burgage_map::DISPLAY_FONT).expect("the embedded font is valid"));

/// Against its size: the height of a line, and how far its baseline is below its middle.
const LEADING: f32 = 1.15;
const DROP: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Lettering {
    pub(super) size: f32,
    pub(super) spacing: f32,
    pub(super) is_italic: bool,
    pub(super) ink: Colour,
    pub(super) halo: Option<Colour>,
}

impl Lettering {
    pub(super) fn new(size: f32, ink: Colour) -> Self {
        Self { size, spacing: 0.0, is_italic: false, ink, halo: None }
    }

    pub(super) fn with_halo(self, halo: Colour) -> Self {
        Self { halo: Some(halo), ..self }
    }

    pub(super) fn measure(self, text: &str) -> Vec2 {
        // A letter from another font is taken to be square.
        let advance = |letter| match (FONT.glyph_id(letter), FONT.units_per_em()) {
            (glyph, Some(em)) if glyph.0 != 0 => FONT.h_advance_unscaled(glyph) / em,
            _ => 1.0,
        };
        let width = text.chars().map(|letter| advance(letter) * self.size + self.spacing).sum();
        Vec2::new(width, LEADING * self.size)
    }

    /// Small enough for a text to fit a width.
    pub(super) fn fitted(self, text: &str, width: f32) -> Self {
        let share = (width / self.measure(text).x).min(1.0);
        Self { size: self.size * share, spacing: self.spacing * share, ..self }
    }

    /// Breaks between words.
    pub(super) fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        for word in text.split_whitespace() {
            match lines.last_mut().filter(|line| self.measure(&format!("{line} {word}")).x <= width) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// The size of several lines, one above another.
    pub(super) fn measure_block(self, lines: &[String]) -> Vec2 {
        let widest = lines.iter().map(|line| self.measure(line).x).fold(0.0, f32::max);
        Vec2::new(widest, lines.len() as f32 * LEADING * self.size)
    }

    pub(super) fn block(self, lines: &[String], middle: Vec2) -> String {
        let down = |row: usize| (row as f32 + 0.5 - lines.len() as f32 / 2.0) * LEADING * self.size;
        lines
            .iter()
            .enumerate()
            .map(|(row, line)| self.centred(line, middle + down(row) * Vec2::Y, 0.0))
            .collect()
    }

    /// `tilt` is clockwise, in radians.
    pub(super) fn centred(self, text: &str, middle: Vec2, tilt: f32) -> String {
        self.set(text, middle, tilt, "middle")
    }

    pub(super) fn starting_at(self, text: &str, left: Vec2) -> String {
        self.set(text, left, 0.0, "start")
    }

    fn set(self, text: &str, Vec2 { x, y }: Vec2, tilt: f32, anchor: &str) -> String {
        let Self { size, spacing, ink, .. } = self;
        let turn = if tilt == 0.0 { String::new() } else { format!(" rotate({:.1})", tilt.to_degrees()) };
        // The font has no italic of its own.
        let slant = if self.is_italic { " skewX(-12)" } else { "" };
        let halo = self.halo.map_or(String::new(), |halo| {
            format!(
                r#" stroke="{halo}" stroke-width="{:.1}" stroke-opacity="0.9" paint-order="stroke""#,
                1.2 + 0.17 * size
            )
        });
        format!(
            "<text transform=\"translate({x:.1} {y:.1}){turn}{slant}\" y=\"{:.1}\" text-anchor=\"{anchor}\" \
             font-size=\"{size:.1}\" letter-spacing=\"{spacing:.1}\" fill=\"{ink}\"{halo}>{}</text>\n",
            DROP * size,
            markup(text)
        )
    }
}
