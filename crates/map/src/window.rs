//! Which part of the world a picture shows.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The north-west corner, in tiles.
    pub min: Vec2,
    pub tiles_per_pixel: f32,
    /// In pixels.
    pub width: u32,
    pub height: u32,
}

impl Window {
    /// The whole world, in a picture whose longer side has this many pixels.
    pub fn whole(atlas: &Atlas, longest_side: u32) -> Self {
        let tiles = atlas.cells().tiles();
        let tiles_per_pixel = tiles.width.max(tiles.height) as f32 / longest_side.max(1) as f32;
        let [width, height] =
            [tiles.width, tiles.height].map(|side| ((side as f32 / tiles_per_pixel).round() as u32).max(1));
        Self { min: tiles.min.corner(), tiles_per_pixel, width, height }
    }

    /// In pixels.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    #[inline]
    pub(crate) fn to_pixels(self, point: Vec2) -> Vec2 {
        (point - self.min) / self.tiles_per_pixel
    }

    #[inline]
    pub fn to_world(&self, pixels: Vec2) -> Vec2 {
        self.min + pixels * self.tiles_per_pixel
    }
}

/// The longest round number of tiles that fits in so many pixels, and its length in pixels.
pub fn scale_bar(tiles_per_pixel: f32, longest: f32) -> (u32, f32) {
    let round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
    let tiles = round.take_while(|&tiles| tiles as f32 <= longest * tiles_per_pixel).last().unwrap_or(1);
    (tiles, tiles as f32 / tiles_per_pixel)
}
