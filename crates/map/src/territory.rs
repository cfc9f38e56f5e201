//! The land that goes with each town. Crossing a river or a ridge is dear, so borders settle on them.

use std::{cmp::Reverse, collections::BinaryHeap};

use burgage_atlas::{CityId, Surface};
use burgage_grid::{Cell, Dir};

use crate::prelude::*;

/// Each cost is in tenths of a cell of level ground.
const STEP: (u32, u32) = (10, 14);
/// Half is paid on going in and half on coming out, but not at a town's own bridges.
const FORD: u32 = 160;
/// For a change in elevation of 1.
const SLOPE: f32 = 500.0;
/// Land that costs more than this to reach is nobody's.
const REACH: u32 = 520;

const COLOURS: [[u8; 3]; 16] = [
    [0xd8, 0x4a, 0x3c],
    [0x3c, 0x6c, 0xd8],
    [0xf0, 0xc8, 0x3c],
    [0x94, 0x50, 0xc8],
    [0x2c, 0xb4, 0xb0],
    [0xf0, 0x88, 0x30],
    [0xf0, 0x8c, 0xc0],
    [0xf4, 0xf0, 0xe4],
    [0x8c, 0x28, 0x48],
    [0x84, 0xc4, 0xf4],
    [0x2c, 0x34, 0x84],
    [0x94, 0x5c, 0x2c],
    [0xc4, 0xa8, 0xf0],
    [0x44, 0x44, 0x4c],
    [0xd0, 0x38, 0x9c],
    [0xc4, 0xe8, 0x64],
];

/// For a realm's or a faith's number.
pub fn realm_colour(number: usize) -> [u8; 3] {
    COLOURS[number % COLOURS.len()]
}

/// For each cell of land, which of some towns reaches it most easily.
pub fn territories(atlas: &Atlas, towns: impl IntoIterator<Item = CityId>) -> Grid<Cell, Option<CityId>> {
    let mut is_river = Grid::filled(atlas.cells(), false);
    atlas.rivers.iter().flat_map(|river| &river.cells).for_each(|&cell| is_river[cell] = true);
    let (mut owners, mut costs) = (Grid::filled(atlas.cells(), None), Grid::filled(atlas.cells(), REACH));
    let mut edge: BinaryHeap<_> =
        towns.into_iter().map(|town| Reverse((0, town, atlas.site(town).cell.xy()))).collect();
    while let Some(Reverse((cost, town, (x, y)))) = edge.pop() {
        let cell = Cell::new(x, y);
        if owners[cell].is_some() {
            continue;
        }
        owners[cell] = Some(town);
        for (dx, dy) in Dir::ALL.map(Dir::offset) {
            let next = cell.offset(dx, dy);
            if atlas.surface.get(next) != Some(&Surface::Land) {
                continue;
            }
            // A slanting step may pass between two cells of a river.
            let is_wet = is_river[next] || (is_river[cell.offset(dx, 0)] && is_river[cell.offset(0, dy)]);
            let climb = (SLOPE * (atlas.elevation[next] - atlas.elevation[cell]).abs()) as u32;
            let ford = if is_wet != is_river[cell] && cost > 3 * STEP.1 { FORD / 2 } else { 0 };
            let cost = cost + if dx * dy == 0 { STEP.0 } else { STEP.1 } + climb + ford;
            if cost < costs[next] {
                costs[next] = cost;
                edge.push(Reverse((cost, town, next.xy())));
            }
        }
    }
    owners
}
