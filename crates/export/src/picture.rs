//! Pictures of tiles, and how large any picture may be.

use std::ops::RangeInclusive;

use burgage_map::Window;

use crate::{
    Error,
    prelude::*,
    tiles::{by_cell, chunk_on},
};

/// The pixels a cell that a picture of the world may have. A menu offers only `WORLD_SCALES`.
pub const WORLD_SCALE_RANGE: RangeInclusive<u32> = 1..=32;
pub(crate) const WORLD_SCALES: &[u32] = &[1, 2, 4, 8, 16, 32];
pub(crate) const TILE_SCALES: &[u32] = &[2, 4, 8, 16, 32, 64];
pub(crate) const MOST_PIXELS: u64 = 100_000_000;
/// The longer sides, in pixels, that the default scales stay within: without a key, and with one.
pub(crate) const TILES_SIDE: u32 = 8192;
pub(crate) const KEYED_SIDE: u32 = 4096;

pub(crate) struct Painter {
    pub(crate) art: Art,
    pub(crate) view: View,
    pub(crate) floor: Floor,
}

impl Painter {
    pub(crate) fn paint(&self, sources: &Sources, area: Area<Tile>, scale: u32) -> RgbaImage {
        let drawn = scale.min(PIECE_PIXELS);
        let mut image = RgbaImage::new(area.width as u32 * drawn, area.height as u32 * drawn);
        self.repaint(&mut image, sources, area, |_| true);
        enlarged(image, scale / drawn)
    }

    pub(crate) fn repaint(
        &self,
        image: &mut RgbaImage,
        sources: &Sources,
        area: Area<Tile>,
        is_stale: impl Fn(Cell) -> bool + Sync,
    ) {
        let scale = image.width() / area.width as u32;
        for (cell, picture) in by_cell(area, |cell| is_stale(cell).then(|| self.cell(sources, cell, scale))) {
            let corner = cell.tiles().min;
            let [x, y] =
                [corner.x - area.min.x, corner.y - area.min.y].map(|at| i64::from(at) * i64::from(scale));
            picture.inspect(|picture| imageops::replace(image, picture, x, y));
        }
    }

    pub(crate) fn shows_insides(&self) -> bool {
        self.view.roofs != Roofs::On || self.floor != Floor::GROUND
    }

    pub(crate) fn chunk(&self, sources: &Sources, cell: Cell) -> Chunk {
        chunk_on(sources, cell, self.shows_insides().then_some(self.floor))
    }

    fn cell(&self, sources: &Sources, cell: Cell, scale: u32) -> RgbaImage {
        let drawn = scale.min(PIECE_PIXELS);
        let chunk = self.chunk(sources, cell);
        let picture = match self.shows_insides() {
            true => burgage_paint::furnished(&self.art, sources, &chunk, &self.view, drawn),
            false => burgage_paint::picture(&self.art, &sources.content, &chunk, &self.view, drawn),
        };
        enlarged(picture, scale / drawn)
    }
}

/// Repeats each pixel so many times across and down.
pub(crate) fn enlarged(image: RgbaImage, times: u32) -> RgbaImage {
    if times == 1 {
        return image;
    }
    let mut pixels = Vec::with_capacity(image.len() / 4 * (times * times) as usize);
    for row in image.as_chunks::<4>().0.chunks(image.width() as usize) {
        let start = pixels.len();
        row.iter().for_each(|&pixel| pixels.extend(std::iter::repeat_n(pixel, times as usize)));
        let row = start..pixels.len();
        (1..times).for_each(|_| pixels.extend_from_within(row.clone()));
    }
    RgbaImage::from_raw(image.width() * times, image.height() * times, pixels.into_flattened())
        .expect("the pixels fill it")
}

/// The whole world at so many pixels a cell, or else as large as fits in `side`. Fails past `most_pixels`.
pub(crate) fn world_window(
    atlas: &Atlas,
    scale: Option<u32>,
    side: u32,
    most_pixels: u64,
) -> Result<Window, Error> {
    let Area { width, height, .. } = atlas.cells();
    let longest = width.max(height) as u32;
    let scale = scale.unwrap_or((side / longest).clamp(1, *WORLD_SCALE_RANGE.end()));
    check_size(width, height, scale, most_pixels).map(|()| Window::whole(atlas, longest * scale))
}

/// The largest scale, up to `largest`, that fits in `side` pixels, or the smallest if none fits.
pub(crate) fn scale_to_fit(area: Area<Tile>, side: u32, largest: u32) -> u32 {
    let most = (side / area.width.max(area.height) as u32).min(largest);
    TILE_SCALES.iter().copied().rfind(|&scale| scale <= most).unwrap_or(TILE_SCALES[0])
}

pub(crate) fn check_size(width: i32, height: i32, scale: u32, most_pixels: u64) -> Result<(), Error> {
    let [width, height] = [width, height].map(|side| side as u64 * u64::from(scale));
    if width * height <= most_pixels {
        return Ok(());
    }
    let limit = most_pixels / 1_000_000;
    Err(Error::Invalid(format!(
        "the picture would be {width} by {height} pixels, and the limit is {limit} million: choose a smaller scale"
    )))
}
