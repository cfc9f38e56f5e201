//! The sheet of pieces that everything on the ground is cut into.

use std::collections::HashMap;

use crate::{
    pixels::{CLEAR, Sample, paint},
    prelude::*,
    source::Drawing,
};

/// The side of a piece, and of a tile, in pixels of art.
pub const PIECE_PIXELS: u32 = 16;
pub(crate) const SIDE: i32 = PIECE_PIXELS as i32;
/// A page is 2048 pixels a side at most, which every graphics card can hold.
const COLUMNS: i32 = 128;
const PIECES_A_PAGE: u16 = (COLUMNS * COLUMNS) as u16;
/// A [`Piece`] is a 16-bit index, so there can be no more.
pub(crate) const MOST_PIECES: usize = 1 << u16::BITS;
/// How far below the middle of its tile something stands, in pixels.
pub(crate) const FOOT_BELOW_MIDDLE: i32 = 6;
/// How much more a black pixel counts than a white one when a piece shrinks, so that outlines survive.
const INK_WEIGHT: f32 = 2.0;

/// A square of the sheet. The first is blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u16);

impl Piece {
    pub fn page(self) -> usize {
        (self.0 / PIECES_A_PAGE).into()
    }

    /// Its place on its page, counted along the rows.
    pub fn index(self) -> u32 {
        (self.0 % PIECES_A_PAGE).into()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stamp(pub(crate) Vec<(i32, i32, Piece)>);

/// Where a drawing's foot goes, in pixels from the top left of the piece that it is put at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Anchor(pub(crate) i32, pub(crate) i32);

impl Anchor {
    /// Standing on the tile south-east of the corner.
    pub(crate) const TILE: Self = Self(SIDE, SIDE + FOOT_BELOW_MIDDLE);
    /// On the bottom edge of the piece, in the middle.
    pub(crate) const PIECE: Self = Self(SIDE / 2, SIDE);
    /// On the bottom edge of the piece, astride it and the next.
    pub(crate) const ASTRIDE: Self = Self(SIDE, SIDE);
    /// On the bottom edge of the piece, at the left.
    pub(crate) const LEFT: Self = Self(0, SIDE);
}

pub(crate) struct Cutter {
    pieces: Vec<RgbaImage>,
    known: HashMap<Vec<u8>, Piece>,
}

impl Cutter {
    pub(crate) fn new() -> Self {
        let mut cutter = Self { pieces: Vec::new(), known: HashMap::new() };
        cutter.piece_at(&RgbaImage::new(0, 0), 0, 0);
        cutter
    }

    pub(crate) fn len(&self) -> usize {
        self.pieces.len()
    }

    pub(crate) fn piece_at(&mut self, image: &RgbaImage, left: i32, top: i32) -> Piece {
        let piece = paint(SIDE, SIDE, |x, y| {
            Some(image.at(left + x, top + y)).filter(|pixel| pixel[3] > 0).unwrap_or(CLEAR)
        });
        *self.known.entry(piece.to_vec()).or_insert_with(|| {
            self.pieces.push(piece);
            Piece((self.pieces.len() - 1) as u16)
        })
    }

    pub(crate) fn stamp(&mut self, Drawing { image, foot }: &Drawing, anchor: Anchor) -> Stamp {
        let ((left, top), (width, height)) = ((anchor.0 - foot.0, anchor.1 - foot.1), image.size());
        let mut parts = Vec::new();
        for dy in top.div_euclid(SIDE)..=(top + height - 1).div_euclid(SIDE) {
            for dx in left.div_euclid(SIDE)..=(left + width - 1).div_euclid(SIDE) {
                parts.push((dx, dy, self.piece_at(image, dx * SIDE - left, dy * SIDE - top)));
            }
        }
        parts.retain(|part| part.2 != Piece::default());
        Stamp(parts)
    }

    pub(crate) fn finish(self) -> PieceSheet {
        let page = |pieces: &[RgbaImage]| {
            paint(COLUMNS * SIDE, pieces.len().div_ceil(COLUMNS as usize) as i32 * SIDE, |x, y| {
                pieces.get((y / SIDE * COLUMNS + x / SIDE) as usize).map_or(CLEAR, |piece| piece.tiled(x, y))
            })
        };
        let pages = self.pieces.chunks(PIECES_A_PAGE.into()).map(page).collect();
        let is_opaque = self.pieces.iter().map(|piece| piece.pixels().all(|pixel| pixel[3] == 255)).collect();
        let shrunk = std::array::from_fn(|level| {
            self.pieces.iter().flat_map(|piece| shrink(piece, 1 << level)).collect()
        });
        PieceSheet { pages, is_opaque, shrunk }
    }
}

pub(crate) struct PieceSheet {
    pub(crate) pages: Vec<RgbaImage>,
    is_opaque: Vec<bool>,
    /// Every piece at 1, 2, 4, 8 and 16 pixels a side, with colour multiplied by opacity.
    shrunk: [Vec<[u8; 4]>; 5],
}

impl PieceSheet {
    #[inline]
    pub(crate) fn is_opaque(&self, piece: Piece) -> bool {
        self.is_opaque[usize::from(piece.0)]
    }

    pub(crate) fn pixel(&self, piece: Piece, x: i32, y: i32) -> image::Rgba<u8> {
        let index = piece.index() as i32;
        self.pages[piece.page()].at(index % COLUMNS * SIDE + x, index / COLUMNS * SIDE + y)
    }

    /// The premultiplied pixels of a piece, where `side` is a power of two up to its own.
    #[inline]
    pub(crate) fn shrunk(&self, piece: Piece, side: usize) -> &[[u8; 4]] {
        &self.shrunk[side.ilog2() as usize][usize::from(piece.0) * side * side..][..side * side]
    }
}

fn shrink(piece: &RgbaImage, side: i32) -> impl Iterator<Item = [u8; 4]> {
    let step = SIDE / side;
    (0..side * side).map(move |n| {
        let (mut sum, mut weights) = ([0.0; 4], 0.0);
        for m in 0..step * step {
            let pixel = piece.at(n % side * step + m % step, n / side * step + m / step);
            let [red, green, blue, alpha] = pixel.0.map(|channel| f32::from(channel) / 255.0);
            let darkness = (1.0 - 2.0 * red.max(green)).max(0.0) * alpha * alpha;
            let weight = 1.0 + INK_WEIGHT * darkness;
            sum.iter_mut().zip([red, green, blue, 1.0]).for_each(|(sum, part)| *sum += part * alpha * weight);
            weights += weight;
        }
        sum.map(|channel| (255.0 * channel / weights + 0.5) as u8)
    })
}
