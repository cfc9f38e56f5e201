//! How near each cell is to water, which both cities and routes go by.

use bevy_ecs::prelude::*;
use burgage_atlas::{Atlas, Surface};
use burgage_grid::{Area, Cell, Grid};

use super::Draft;
use crate::tools::raster::{self, Raster};

/// A river is noticed from this many cells away.
const RIVER_SIGHT: i32 = 2;

/// Covers the whole map while it is generated, and one neighbourhood when a town is founded later.
#[derive(Resource)]
pub(crate) struct Survey {
    /// Cells to the nearest cell of sea.
    pub(crate) sea: Raster,
    /// Cells to the nearest cell of lake.
    pub(crate) lake: Raster,
    /// Tiles from the cell's centre to the nearest river's bank, or infinity if none is in sight.
    pub(crate) bank: Raster,
    /// Whether a river runs through the cell.
    pub(crate) river: Grid<Cell, bool>,
}

pub(super) fn survey_land(mut commands: Commands, draft: Res<Draft>) {
    commands.insert_resource(Survey::of(&draft.0, draft.0.cells()));
}

impl Survey {
    /// Sees only the sea and lakes that are inside the area.
    pub(crate) fn of(atlas: &Atlas, area: Area<Cell>) -> Self {
        let mut bank = Grid::filled(area, f32::INFINITY);
        let mut river = Grid::filled(area, false);
        for stream in atlas.rivers.iter() {
            stream.cells.iter().filter(|&&cell| area.contains(cell)).for_each(|&cell| river[cell] = true);
            for (&at, width) in stream.course.0.iter().zip(&stream.widths) {
                for cell in Area::around(Cell::containing(at), RIVER_SIGHT).intersection(area).iter() {
                    bank[cell] = bank[cell].min(cell.centre().distance(at) - width / 2.0);
                }
            }
        }
        let distance_to = |surface| raster::distance_to(area, |cell| atlas.surface[cell] == surface);
        let (sea, lake) = rayon::join(|| distance_to(Surface::Sea), || distance_to(Surface::Lake));
        Self { sea, lake, bank, river }
    }

    pub(crate) fn area(&self) -> Area<Cell> {
        self.sea.area()
    }

    pub(crate) fn by_sea(&self, cell: Cell) -> bool {
        self.sea[cell] <= 2.0
    }

    pub(crate) fn by_lake(&self, cell: Cell) -> bool {
        self.lake[cell] <= 2.0
    }

    /// Whether a river would run through a town that had its centre here.
    pub(crate) fn by_river(&self, cell: Cell) -> bool {
        self.bank[cell] <= 40.0
    }

    pub(crate) fn has_fresh_water(&self, cell: Cell) -> bool {
        self.by_river(cell) || self.by_lake(cell)
    }
}
