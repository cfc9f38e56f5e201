//! Packs images in rows, a pixel apart so that none bleeds into the next.

use super::Sprite;
use crate::{prelude::*, source::Drawing};

/// The largest texture that any graphics card can hold.
pub(super) const LONGEST_SIDE: u32 = 2048;

#[derive(Default)]
pub(crate) struct Shelves {
    drawn: Vec<(Sprite, RgbaImage)>,
    last: Option<Sprite>,
    bottom: u32,
}

impl Shelves {
    pub(crate) fn add(&mut self, drawing: Drawing) -> Sprite {
        let sprite = self.reserve(&drawing);
        self.drawn.push((sprite, drawing.image));
        sprite
    }

    /// Reserves room for a sprite with this drawing's size and foot.
    pub(super) fn reserve(&mut self, Drawing { image, foot }: &Drawing) -> Sprite {
        let (width, height) = image.dimensions();
        let next = self.last.map(|last| (last.x + last.width + 1, last.y));
        let (x, y) = next.filter(|(x, _)| x + width < LONGEST_SIDE).unwrap_or((1, self.bottom + 1));
        self.bottom = self.bottom.max(y + height);
        *self.last.insert(Sprite { x, y, width, height, flip_x: false, foot: (*foot).into() })
    }

    pub(super) fn height(&self) -> u32 {
        self.bottom + 1
    }

    pub(super) fn paint(&self) -> RgbaImage {
        let mut whole = RgbaImage::new(LONGEST_SIDE, self.height());
        for (sprite, image) in &self.drawn {
            imageops::replace(&mut whole, image, sprite.x.into(), sprite.y.into());
        }
        whole
    }
}
