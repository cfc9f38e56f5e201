//! The pieces that one map uses. Tiled cannot tint a tile, so each tint of a piece is baked.

use std::{collections::HashMap, fmt};

use burgage_paint::{Art, PIECE_PIXELS, Piece, Placed};
use image::{Rgba, RgbaImage, imageops};

const COLUMNS: u32 = 64;
/// Tints are rounded to multiples of this, which the eye misses and which keeps the set small.
const TINT_STEP: u8 = 5;
const BLOCKED_COLOUR: Rgba<u8> = Rgba([200, 40, 40, 120]);

/// Tiled's number for a tile: its place in the sheet counted from 1, with the top bit set if it is mirrored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gid(u32);

impl Gid {
    pub(super) const NONE: Self = Self(0);
    /// A plain mark, which comes before the art.
    pub(super) const BLOCKED: Self = Self(1);
}

impl fmt::Display for Gid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The place in the sheet of each tinted piece, in order of first use.
#[derive(Default)]
pub(super) struct Tileset(HashMap<(Piece, [u8; 3]), u32>);

impl Tileset {
    pub(super) fn gid(&mut self, placed: &Placed) -> Gid {
        let tint = placed.tint.map(|channel| channel.saturating_add(TINT_STEP / 2) / TINT_STEP * TINT_STEP);
        let next = self.len();
        let place = *self.0.entry((placed.piece, tint)).or_insert(next);
        Gid((place + 1) | u32::from(placed.flip_x) << 31)
    }

    pub(super) fn sheet(&self, art: &Art) -> RgbaImage {
        let mut sheet = RgbaImage::new(COLUMNS * PIECE_PIXELS, self.len().div_ceil(COLUMNS) * PIECE_PIXELS);
        let mut put = |place: u32, piece: RgbaImage| {
            let [x, y] = [place % COLUMNS, place / COLUMNS].map(|at| i64::from(at * PIECE_PIXELS));
            imageops::replace(&mut sheet, &piece, x, y);
        };
        put(0, RgbaImage::from_pixel(PIECE_PIXELS, PIECE_PIXELS, BLOCKED_COLOUR));
        self.0.iter().for_each(|(&(piece, tint), &place)| put(place, art.piece(piece, tint, false)));
        sheet
    }

    fn len(&self) -> u32 {
        Gid::BLOCKED.0 + self.0.len() as u32
    }
}
