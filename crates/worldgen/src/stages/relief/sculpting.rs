//! Replays the strokes that shape the land.

use burgage_atlas::{Brush, Edits, Stroke};

use super::{Brief, Terrain, heights};
use crate::{
    prelude::*,
    tools::{
        footprint::{covered, footprint},
        fractal::Fractal,
        raster::{Raster, point, squared},
    },
};

/// What one stroke adds to the height of land, and takes from it besides a share of it.
const RAISING: f32 = 0.075;
const LOWERING: f32 = 0.11;
/// Land that is lowered below this sinks.
const LOWEST_LAND: f32 = 0.006;
/// The radius in cells of the ground that a pinned town keeps.
const PINNED_GROUND: u16 = 5;

/// Returns the cells whose coast a stroke has touched.
pub(super) fn apply(edits: &Edits, terrain: &mut Terrain, brief: &Brief) -> Grid<Cell, bool> {
    let mut is_touched = Grid::filled(brief.cells, false);
    let (peaks, hills) =
        (heights::peaks(brief), Fractal::new(brief.seed.branch("raised hills"), 14.0, 3.0, 0.6));
    for stroke in &edits.strokes {
        if !matches!(stroke.brush, Brush::Raise | Brush::Lower | Brush::Smooth | Brush::Range) {
            continue;
        }
        let (print, radius) = (footprint(stroke, brief.cells, brief.seed), f32::from(stroke.radius));
        for (cell, strength) in covered(&print) {
            is_touched[cell] = true;
            let (inland, height) = (&mut terrain.outline[cell], &mut terrain.heights[cell]);
            match stroke.brush {
                Brush::Raise if *inland >= 0.0 => {
                    *height += RAISING * strength * (1.0 + hills.at(point(cell)))
                }
                Brush::Range => {
                    *height = height.max(
                        0.03 + squared(1.0 - print[cell].max(0.0)) * heights::mountain(&peaks, point(cell)),
                    )
                }
                Brush::Lower => {
                    let lowered = *height - strength * (LOWERING + 0.35 * *height);
                    *inland = inland.min((lowered - LOWEST_LAND) * 12.0 * radius);
                    *height = lowered.max(0.25 * height.min(0.1)).max(LOWEST_LAND);
                }
                _ => {}
            }
        }
        match stroke.brush {
            Brush::Raise | Brush::Range => make_land(terrain, &print, radius),
            Brush::Smooth => {
                smooth(&mut terrain.outline, &print, stroke.radius, 4.0);
                smooth(&mut terrain.heights, &print, stroke.radius, 1.0);
            }
            _ => {}
        }
    }
    for pin in edits.places.iter().flat_map(|places| places.pins()) {
        if terrain.outline[pin.cell] < 0.0 {
            let print =
                footprint(&Stroke::through(Brush::Raise, PINNED_GROUND, [pin.cell]), brief.cells, brief.seed);
            covered(&print).for_each(|(cell, _)| terrain.heights[cell] = terrain.heights[cell].min(0.05));
            make_land(terrain, &print, PINNED_GROUND.into());
        }
    }
    is_touched
}

fn make_land(terrain: &mut Terrain, print: &Raster, radius: f32) {
    for (cell, &out) in print.iter().filter(|(_, out)| **out < f32::MAX) {
        terrain.outline[cell] = terrain.outline[cell].max((1.0 - out) * radius);
    }
}

/// Values count as no further than `limit` from 0, or a steep shore would swamp a gentle one.
fn smooth(raster: &mut Raster, print: &Raster, radius: u16, limit: f32) {
    let widest = i32::from(radius / 4).max(1);
    for reach in [widest, (widest / 2).max(1), 1, 1] {
        let mean = |cell: Cell| {
            let near =
                Area::around(Cell::default(), 1).iter().map(|by| cell.offset(by.x * reach, by.y * reach));
            near.map(|cell| raster.clamped(cell).clamp(-limit, limit)).sum::<f32>() / 9.0
        };
        let smoothed: Vec<_> = covered(print).map(|(cell, strength)| (cell, strength, mean(cell))).collect();
        smoothed
            .into_iter()
            .for_each(|(cell, strength, mean)| raster[cell] += (mean - raster[cell]) * strength);
    }
}
