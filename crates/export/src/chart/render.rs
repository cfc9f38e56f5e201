//! Renders a chart to pixels.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font, FontRef};
use burgage_map::DISPLAY_FONT;
use epaint_default_fonts::UBUNTU_LIGHT;
use rayon::prelude::*;
use resvg::{
    tiny_skia::{PixmapMut, Transform},
    usvg::{Options, Tree, fontdb::Database},
};

use super::Chart;
use crate::prelude::*;

/// The second has Greek and Cyrillic.
const FONTS: [&[u8]; 2] = [DISPLAY_FONT, UBUNTU_LIGHT];

static OWN_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    FONTS.into_iter().for_each(|font| fonts.load_font_data(font.to_vec()));
    Arc::new(fonts)
});

/// Finding the system's fonts is slow, so it waits for a letter that needs them.
static ALL_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&OWN_FONTS);
    fonts.load_system_fonts();
    Arc::new(fonts)
});

impl Chart {
    pub(crate) fn into_picture(mut self) -> RgbaImage {
        let [width, height] = self.pixels().to_array().map(|side| side as u32);
        let mut image = match self.backdrop.take() {
            Some(backdrop) if backdrop.dimensions() == (width, height) => backdrop,
            backdrop => {
                let (mut paper, corner) = (RgbaImage::new(width, height), self.margins[0]);
                paper.fill(u8::MAX);
                backdrop.inspect(|map| imageops::replace(&mut paper, map, corner.x as i64, corner.y as i64));
                paper
            }
        };
        if self.layers.is_empty() {
            return image;
        }
        let own = FONTS.map(|font| FontRef::try_from_slice(font).expect("the embedded fonts are valid"));
        let is_known =
            |letter: char| letter.is_ascii() || own.iter().any(|font| font.glyph_id(letter).0 != 0);
        let fonts = if self.layers.chars().all(is_known) { &OWN_FONTS } else { &ALL_FONTS };
        let options = Options { fontdb: Arc::clone(fonts), ..Options::default() };
        let tree = Tree::from_str(&self.document(""), &options).expect("all text in a chart is escaped");
        // Always two, so that the picture does not depend on the number of cores.
        let rows = height.div_ceil(2) as usize;
        image.par_chunks_mut(4 * width as usize * rows).enumerate().for_each(|(half, bytes)| {
            let height = (bytes.len() / 4) as u32 / width;
            let mut pixels = PixmapMut::from_bytes(bytes, width, height).expect("a chart has some pixels");
            resvg::render(&tree, Transform::from_translate(0.0, -((half * rows) as f32)), &mut pixels);
        });
        image
    }
}
