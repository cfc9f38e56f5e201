//! The tiles that one map uses. Tiled cannot tint a tile, so each tint of a piece is a tile of its own.

use std::{collections::HashMap, fmt};

use burgage_paint::{Piece, Placed, Sprite};
use image::Rgba;

use crate::prelude::*;

const LEAST_COLUMNS: u32 = 64;
/// Tints are rounded to multiples of this, which is too fine to see and keeps the tileset small.
const TINT_STEP: u8 = 5;
const BLOCKED_COLOUR: Rgba<u8> = Rgba([200, 40, 40, 120]);

/// Tiled's number for a tile: its place in the sheet counted from 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gid(u32);

impl Gid {
    pub(super) const NONE: Self = Self(0);
    /// The red square of the "blocked" layer, which is the first tile in the sheet.
    pub(super) const BLOCKED: Self = Self(1);
}

impl fmt::Display for Gid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The place in the sheet of each tile, in order of first use.
#[derive(Default)]
pub(super) struct Tileset(HashMap<Source, u32>);

/// A piece as it is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mark {
    piece: Piece,
    tint: [u8; 3],
    flip_x: bool,
}

impl Mark {
    pub(super) fn of(placed: &Placed) -> Self {
        let tint = placed.tint.map(|channel| channel.saturating_add(TINT_STEP / 2) / TINT_STEP * TINT_STEP);
        Self { piece: placed.piece, tint, flip_x: placed.flip_x }
    }
}

/// The pieces at a tile's corners: north-west, north-east, south-west and south-east.
pub(super) type Quarters = [Option<Mark>; 4];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Quarters(Quarters),
    /// The part of a sprite whose top left is so many pixels right and down.
    Part(Sprite, [u32; 2]),
}

impl Tileset {
    pub(super) fn gid(&mut self, quarters: Quarters) -> Gid {
        self.number(Source::Quarters(quarters))
    }

    /// The tiles that a sprite is cut into, each with how far right and down its top left is.
    pub(super) fn parts(&mut self, sprite: Sprite) -> Vec<(Gid, [u32; 2])> {
        let steps = |length| (0..length).step_by(PIECE_PIXELS as usize);
        let corners = steps(sprite.height).flat_map(|y| steps(sprite.width).map(move |x| [x, y]));
        corners.map(|corner| (self.number(Source::Part(sprite, corner)), corner)).collect()
    }

    fn number(&mut self, source: Source) -> Gid {
        let next = self.len();
        Gid(*self.0.entry(source).or_insert(next) + 1)
    }

    pub(super) fn sheet(&self, art: &Art) -> RgbaImage {
        let columns = LEAST_COLUMNS.max((self.len() - 1).isqrt() + 1).next_power_of_two();
        let mut sheet = RgbaImage::new(columns * PIECE_PIXELS, self.len().div_ceil(columns) * PIECE_PIXELS);
        let mut put = |place: u32, piece: RgbaImage| {
            let [x, y] = [place % columns, place / columns].map(|at| i64::from(at * PIECE_PIXELS));
            imageops::replace(&mut sheet, &piece, x, y);
        };
        put(0, RgbaImage::from_pixel(PIECE_PIXELS, PIECE_PIXELS, BLOCKED_COLOUR));
        for (&source, &place) in &self.0 {
            let tile = match source {
                Source::Quarters(quarters) => {
                    const HALF: u32 = PIECE_PIXELS / 2;
                    let pieces = quarters.map(|mark| mark.map(|it| art.piece(it.piece, it.tint, it.flip_x)));
                    RgbaImage::from_fn(PIECE_PIXELS, PIECE_PIXELS, |x, y| {
                        let piece = pieces[(y / HALF * 2 + x / HALF) as usize].as_ref();
                        piece.map_or(Rgba([0; 4]), |piece| {
                            piece[((x + HALF) % PIECE_PIXELS, (y + HALF) % PIECE_PIXELS)]
                        })
                    })
                }
                Source::Part(sprite, [x, y]) => {
                    imageops::crop_imm(&art.figure(sprite), x, y, PIECE_PIXELS, PIECE_PIXELS).to_image()
                }
            };
            put(place, tile);
        }
        sheet
    }

    pub(super) fn len(&self) -> u32 {
        Gid::BLOCKED.0 + self.0.len() as u32
    }
}
