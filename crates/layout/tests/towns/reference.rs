//! The slope field made the slow way, for the pyramid to be measured against.

use burgage_grid::{Coord, Grid, Tile, Vec2};
use burgage_layout::{Site, Slope};

const PASSES: usize = 2000;
/// How far from water the two fields should agree.
const REACH: u8 = 60;

pub(crate) fn plain_blur(site: &Site) -> Grid<Tile, f32> {
    let area = site.ground.area();
    let (width, rows) = (area.width as usize, area.height as usize);
    let land: Vec<_> = site.ground.values().iter().map(|ground| f32::from(!ground.is_wet())).collect();
    let (mut heights, mut blurred, mut sums) = (land.clone(), land.clone(), vec![0.0; width + 2]);
    for _ in 0..PASSES {
        for (y, (out, land)) in blurred.chunks_mut(width).zip(land.chunks(width)).enumerate() {
            let row = |y: usize| &heights[y.min(rows - 1) * width..][..width];
            let (above, here, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
            for x in 0..width {
                sums[x + 1] = above[x] + 2.0 * here[x] + below[x];
            }
            (sums[0], sums[width + 1]) = (sums[1], sums[width]);
            for x in 0..width {
                out[x] = (sums[x] + 2.0 * sums[x + 1] + sums[x + 2]) / 16.0 * land[x];
            }
        }
        std::mem::swap(&mut heights, &mut blurred);
    }
    Grid::from_values(area, heights)
}

/// The median angle, in degrees, between the two gradients on land near water. A flat tile counts as 180.
#[allow(clippy::disallowed_methods, reason = "it measures, and makes no world")]
pub(crate) fn median_error(site: &Site, slope: &Slope, plain: &Grid<Tile, f32>) -> f32 {
    let error = |tile: Tile| {
        let height = |dx, dy| plain.clamped(tile.offset(dx, dy));
        let wanted = Vec2::new(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1));
        match (wanted.try_normalize(), slope.gradient(tile).try_normalize()) {
            (Some(wanted), Some(found)) => wanted.dot(found).clamp(-1.0, 1.0).acos().to_degrees(),
            _ => 180.0,
        }
    };
    let mut errors: Vec<_> = land_near_water(site).into_iter().map(error).collect();
    errors.sort_by(f32::total_cmp);
    errors[errors.len() / 2]
}

fn land_near_water(site: &Site) -> Vec<Tile> {
    let area = site.ground.area();
    let mut seen = site.ground.map(|ground| ground.is_wet());
    let (mut front, mut land): (Vec<_>, _) = (area.iter().filter(|&tile| seen[tile]).collect(), Vec::new());
    for _ in 0..REACH {
        let next = front.iter().flat_map(|tile| tile.neighbours8());
        front = next
            .filter(|&tile| seen.get_mut(tile).is_some_and(|seen| !std::mem::replace(seen, true)))
            .collect();
        land.extend(&front);
    }
    land
}
