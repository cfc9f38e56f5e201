//! Regions such as cultures, tinted as on a hand-coloured map: a thin wash, deeper towards an inked border.

use burgage_atlas::Surface;
use burgage_grid::Cell;
use image::Rgba;
use rayon::prelude::*;

use crate::{
    Window,
    canvas::coverage,
    colours::{INK, Rgb, ramp},
    prelude::*,
};

const CELL: f32 = CHUNK_SIZE as f32;
/// A cell influences points within this many cells, which rounds off the regions' corners.
const PULL: f32 = 1.9;
/// In pixels: how far the deeper tint reaches in from a border.
const BAND: f32 = 6.0;

/// How much of the land shows through a tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wash {
    /// Little but the border is coloured.
    Soft,
    Strong,
}

impl Wash {
    /// In the middle of a region, and at its border.
    fn opacity(self) -> (f32, f32) {
        if self == Self::Soft { (0.22, 0.9) } else { (0.6, 0.92) }
    }
}

/// A clear picture with the land tinted by region, to lay over [`paint`](crate::paint)'s.
///
/// Borders are smooth, keep to the shore and are inked, so they show whether or not two colours differ.
/// `region_at` is asked only about cells of land. Alpha is not premultiplied.
pub fn paint_regions<R: Copy + PartialEq>(
    fields: &Fields,
    window: Window,
    wash: Wash,
    region_at: impl Fn(Cell) -> Option<R> + Sync,
    colour: impl Fn(R) -> [u8; 3] + Sync,
) -> RgbaImage {
    let (surface, scale) = (&*fields.atlas().surface, window.tiles_per_pixel);
    let mut image = RgbaImage::new(window.width, window.height);
    image.par_chunks_mut(4 * window.width.max(1) as usize).enumerate().for_each(|(y, row)| {
        let mut pulls = Vec::new();
        for (x, pixel) in row.as_chunks_mut().0.iter_mut().enumerate() {
            let point = window.to_world(Tile::new(x as i32, y as i32).centre());
            let ashore = fields.shore_of(&fields.relief(point), 1.5 * scale) / scale;
            if ashore > -0.5
                && let Some((Some(region), inside)) = strongest(surface, point, &region_at, &mut pulls)
            {
                Rgba(*pixel) = tint(Rgb::from(colour(region).map(f32::from)), inside / scale, ashore, wash);
            }
        }
    });
    image
}

/// The region that [`paint_regions`] gives a point, and about how many tiles inside its border that is.
pub fn region_depth<R: Copy + PartialEq>(
    fields: &Fields,
    point: Vec2,
    region_at: impl Fn(Cell) -> Option<R>,
) -> Option<(R, f32)> {
    let (region, depth) = strongest(&fields.atlas().surface, point, region_at, &mut Vec::new())?;
    Some((region?, depth))
}

/// The region with most influence at a point, and about how many tiles inside its border the point is.
fn strongest<R: Copy + PartialEq>(
    surface: &Grid<Cell, Surface>,
    point: Vec2,
    region_at: impl Fn(Cell) -> R,
    pulls: &mut Vec<(R, f32, Vec2)>,
) -> Option<(R, f32)> {
    pulls.clear();
    let near = Area::new(Cell::containing(point - CELL / 2.0).offset(-1, -1), 4, 4);
    for cell in near.iter().filter(|&cell| surface.get(cell) == Some(&Surface::Land)) {
        let offset = (cell.centre() - point) / (PULL * CELL);
        let (region, nearness) = (region_at(cell), (1.0 - offset.length_squared()).max(0.0));
        let (pull, rise) =
            (nearness * nearness * nearness, offset * 6.0 * nearness * nearness / (PULL * CELL));
        match pulls.iter_mut().find(|(other, ..)| *other == region) {
            Some(sum) => *sum = (region, sum.1 + pull, sum.2 + rise),
            None => pulls.push((region, pull, rise)),
        }
    }
    let &(region, pull, rise) = pulls.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let rivals = pulls.iter().filter(|rival| rival.0 != region && rival.1 > 0.0);
    // The logarithm of the lead grows steadily away from a border, where the lead itself levels off.
    let leads = rivals.map(|rival| {
        let slope = (rise - rival.2).length() / (pull + rival.1) * 2.0;
        libm::logf(pull / rival.1) / slope.max(1e-6)
    });
    Some((region, leads.fold(f32::MAX, f32::min)))
}

/// `inside` is how many pixels the point is from another region, and `ashore` from the water.
fn tint(colour: Rgb, inside: f32, ashore: f32, wash: Wash) -> Rgba<u8> {
    let (middle, border) = wash.opacity();
    let (edge, ink) = (
        ramp(BAND, 0.0, inside.min(if wash == Wash::Soft { 3.0 } else { 1.5 } * ashore)),
        coverage(0.9 - inside),
    );
    let opacity = (middle + (border - middle) * edge.max(ink)) * coverage(ashore - 0.5);
    Rgba((colour.lerp(INK, ink).extend(255.0 * opacity) + 0.5).to_array().map(|channel| channel as u8))
}
