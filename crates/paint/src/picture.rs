//! A chunk as one image, blended from the same pieces that the street shows.

use burgage_grid::CHUNK_SIZE;

use crate::{
    Art, PIECE_PIXELS, View,
    pixels::{Rgb, Sample, product},
    prelude::*,
    props,
    scene::{self, Mark, Motion},
};

/// Paints exactly the chunk's tiles, so that pictures laid side by side join without a seam.
///
/// `pixels_per_tile` is brought down to a power of two, from 1 to [`PIECE_PIXELS`].
pub fn picture(art: &Art, content: &Content, chunk: &Chunk, view: &View, pixels_per_tile: u32) -> RgbaImage {
    let side = 1_usize << pixels_per_tile.clamp(1, PIECE_PIXELS).ilog2();
    let (canvas, width) =
        (scene::compose(art, content, chunk, view, Motion::Still), side * CHUNK_SIZE as usize);
    let mut image = RgbaImage::new(width as u32, width as u32);
    let (pixels, _) = image.as_chunks_mut::<4>();
    let mut square = vec![[0; 4]; side * side];
    for (corner, stack) in canvas.stacks() {
        square.fill([0, 0, 0, 255]);
        for (_, mark) in stack.layers() {
            let piece = art.sheet.shrunk(mark.piece, side);
            if art.sheet.is_opaque(mark.piece) && !mark.flip_x {
                cover(&mut square, piece, mark.tint);
            } else {
                blend(&mut square, piece, side, mark);
            }
        }
        // Pieces straddle the corners of tiles, so those round the border are cut in half.
        let origin = chunk.area().min;
        let [left, top] = [corner.x - origin.x, corner.y - origin.y].map(|steps| steps as usize * side);
        let within = |start: usize| (side / 2).saturating_sub(start)..side.min(width + side / 2 - start);
        for y in within(top) {
            let (row, columns) = ((top + y - side / 2) * width, within(left));
            let target = &mut pixels[row + left + columns.start - side / 2..][..columns.len()];
            target.copy_from_slice(&square[y * side..][columns]);
        }
    }
    image
}

/// A [`picture`] of an [opened](Sources::opened) chunk, with its doors, furniture and items.
pub fn furnished(
    art: &Art,
    sources: &Sources,
    chunk: &Chunk,
    view: &View,
    pixels_per_tile: u32,
) -> RgbaImage {
    let mut image = picture(art, &sources.content, chunk, view, PIECE_PIXELS);
    for prop in props(art, sources, chunk, view) {
        let [left, top] = prop.top_left(chunk.area().min);
        image.draw(left, top, &art.figure(prop.sprite));
    }
    match CHUNK_SIZE as u32 * (1 << pixels_per_tile.clamp(1, PIECE_PIXELS).ilog2()) {
        side if side < image.width() => imageops::thumbnail(&image, side, side),
        _ => image,
    }
}

fn cover(square: &mut [[u8; 4]], piece: &[[u8; 4]], [red, green, blue]: Rgb) {
    for (below, above) in square.iter_mut().zip(piece) {
        *below = [product(above[0], red), product(above[1], green), product(above[2], blue), 255];
    }
}

fn blend(square: &mut [[u8; 4]], piece: &[[u8; 4]], side: usize, mark: Mark) {
    // The side is a power of two, so this mirrors an index within its row.
    let mirror = if mark.flip_x { side - 1 } else { 0 };
    let [red, green, blue] = mark.tint;
    for (index, below) in square.iter_mut().enumerate() {
        let above = piece[index ^ mirror];
        if above[3] == 0 {
            continue;
        }
        let mix = |above_part, tint, below_part| {
            product(above_part, tint).saturating_add(product(below_part, 255 - above[3]))
        };
        *below = [
            mix(above[0], red, below[0]),
            mix(above[1], green, below[1]),
            mix(above[2], blue, below[2]),
            255,
        ];
    }
}
