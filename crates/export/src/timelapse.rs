//! A town's growth from its founding, or the whole world's, as an animated GIF.

use std::sync::Arc;

use burgage_sim::Past;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::{
    Error, caption,
    chart::world::Day,
    edition::Edition,
    outlines::owners,
    picture::{Painter, check_size, scale_to_fit, world_window},
    prelude::*,
    printable, town,
};

const MOST_FRAMES: u32 = 60;
const MOST_PIXELS: u64 = 25_000_000;
/// The longer side, in pixels, that the default scale stays within.
const SIDE: u32 = 1200;
/// In hundredths of a second: how long a frame shows, and the first and the last.
const DELAY: u16 = 16;
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 300;
/// The last index of the palette lets the frame before show through.
const UNCHANGED: u8 = u8::MAX;
/// The palette is learnt from one pixel in this many.
const SAMPLING: i32 = 5;
/// A world's palette is learnt from one frame in this many.
const PALETTE_STEP: usize = 14;

pub(crate) fn film(
    edition: &Edition,
    city: CityId,
    mut painter: Painter,
    scale: Option<u32>,
) -> Result<Vec<u8>, Error> {
    // Frames are months apart, so real seasons would make the picture flicker.
    painter.view.season = Season::Summer;
    let (world, today) = (edition.world, &edition.sources);
    let (town, name) = (&today.towns[city.index()], printable(&today.fields.atlas().site(city).name.text));
    let area = town::frame(town);
    let scale = scale.unwrap_or_else(|| scale_to_fit(area, SIDE, PIECE_PIXELS));
    check_size(area.width, area.height, scale, MOST_PIXELS)?;

    let founded = burgage_sim::report(world, city).map_or(0, |report| report.founded.0);
    let turns = frame_turns(founded, world.clock().turn());
    let captioned = |mut image: RgbaImage, turn| {
        caption(&mut image, &format!("{name}, year {}", Date(turn).year()));
        image
    };
    let mut canvas = painter.paint(today, area, scale);
    let palette = NeuQuant::new(SAMPLING, UNCHANGED.into(), &captioned(canvas.clone(), founded));
    let mut on_canvas = today.clone();
    let frames = turns.iter().map(|&turn| {
        let mut then: Sources = today.clone();
        then.towns[city.index()] = Arc::new(town.as_of(turn));
        painter.repaint(&mut canvas, &then, area, |cell| then.revision(cell) != on_canvas.revision(cell));
        on_canvas = then;
        captioned(canvas.clone(), turn)
    });
    let size = [area.width, area.height].map(|side| (side as u32 * scale) as u16);
    Ok(encode(frames, size, &palette)?)
}

/// `scale` is in pixels a cell.
pub(crate) fn film_world(edition: &Edition, scale: Option<u32>) -> Result<Vec<u8>, Error> {
    let world = edition.world;
    let window = world_window(world.atlas(), scale, SIDE, MOST_PIXELS)?;
    let frame = |&turn: &u32| {
        let Past { sources, headcounts, realms } = burgage_sim::past(world, turn);
        let then = Edition { sources, ..*edition };
        let day = Day { edition: &then, people: headcounts, owners: owners(then.atlas(), &realms) };
        let mut image = day.relief(window, burgage_map::Wash::Strong).into_picture();
        caption(&mut image, &format!("Year {}", Date(turn).year()));
        image
    };
    let turns = frame_turns(0, world.clock().turn());
    // Realms of every age lend their colours to the palette.
    let samples: Vec<_> =
        turns.iter().rev().step_by(PALETTE_STEP).flat_map(|turn| frame(turn).into_raw()).collect();
    let palette = NeuQuant::new(3 * SAMPLING, UNCHANGED.into(), &samples);
    Ok(encode(turns.iter().map(frame), [window.width as u16, window.height as u16], &palette)?)
}

/// Evenly spaced, with both ends.
fn frame_turns(first: u32, last: u32) -> Vec<u32> {
    let span = u64::from(last.saturating_sub(first));
    let steps = span.min((MOST_FRAMES - 1).into());
    (0..=steps).map(|step| first + (span * step / steps.max(1)) as u32).collect()
}

/// Stores only the pixels that change, which keeps the file small and the rest of the picture still.
fn encode(
    frames: impl ExactSizeIterator<Item = RgbaImage>,
    [width, height]: [u16; 2],
    palette: &NeuQuant,
) -> Result<Vec<u8>, EncodingError> {
    let mut encoder = Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let (count, mut before) = (frames.len(), RgbaImage::new(width.into(), height.into()));
    for (number, image) in frames.enumerate() {
        let pixels = image.pixels().zip(before.pixels());
        let indices =
            pixels.map(|(new, old)| if new == old { UNCHANGED } else { palette.index_of(&new.0) as u8 });
        let delay = match number {
            _ if number + 1 == count => LAST_DELAY,
            0 => FIRST_DELAY,
            _ => DELAY,
        };
        let frame = Frame::from_indexed_pixels(width, height, indices.collect::<Vec<_>>(), Some(UNCHANGED));
        encoder.write_frame(&Frame { delay, dispose: DisposalMethod::Keep, ..frame })?;
        before = image;
    }
    encoder.into_inner()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_run_from_the_founding_to_today_and_repeat_no_turn() {
        for (first, last) in [(0, 0), (0, 1), (7, 40), (0, 59), (0, 60), (900, 360_000)] {
            let turns = frame_turns(first, last);
            assert_eq!((turns[0], turns[turns.len() - 1]), (first, last));
            assert!(turns.len() <= MOST_FRAMES as usize && turns.is_sorted_by(|a, b| a < b), "{turns:?}");
        }
    }
}
