//! The light in a window after dark.

use crate::{
    pixels::{CLEAR, Pixel, Sample, faded, opaque, paint},
    source::{Drawing, Palette},
};

/// The palette keys of glass by day, and of the same glass with a lamp behind it.
const GLASS: (&str, &str) = ("nNiIoyYbBrp", "oyYCoyYYCRR");
const HALO: [u8; 3] = [0xff, 0xb0, 0x50];
const HALO_REACH: i32 = 4;
/// How much of the halo each lit pixel casts beside itself.
const HALO_STRENGTH: f32 = 0.016;

/// A window's panes alone, lit, in a faint halo. None if it has no glass.
pub(crate) fn of(window: &Drawing, palette: &Palette) -> Option<Drawing> {
    let (by_day, by_night) = (palette.colours(GLASS.0).ok()?, palette.colours(GLASS.1).ok()?);
    let light = |pixel: Pixel| by_day.iter().position(|&glass| glass == pixel).map_or(CLEAR, |n| by_night[n]);
    let Drawing { image: panes, foot } = window.map(light).padded(HALO_REACH);
    let lit: Vec<_> = panes.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).collect();
    let (width, height) = panes.size();
    let mut image = paint(width, height, |x, y| {
        let distances =
            lit.iter().map(|&(px, py, _)| ((px as i32 - x).pow(2) + (py as i32 - y).pow(2)) as f32);
        let light: f32 =
            distances.map(|squared| (1.0 - squared / (HALO_REACH + 1).pow(2) as f32).max(0.0)).sum();
        faded(opaque(HALO), (HALO_STRENGTH * light).min(0.2))
    });
    image.draw(0, 0, &panes);
    (!lit.is_empty()).then_some(Drawing { image, foot })
}
