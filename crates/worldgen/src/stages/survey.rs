//! Each cell's distance to water, for placing cities and routes.

use burgage_atlas::River;

use super::AtlasDraft;
use crate::{
    prelude::*,
    tools::raster::{self, Raster},
};

/// Rivers are searched for within this many cells.
const RIVER_SIGHT: i32 = 2;
/// A town's centre is this many cells from any river's source.
const SPRING_CLEARANCE: f32 = 3.7;
/// In tiles: how near a river runs through a town, and how wide a great one is.
const RIVERSIDE: f32 = 40.0;
pub(crate) const GREAT_RIVER: f32 = 6.5;

/// Covers the whole map while it is generated, and one neighbourhood when a town is founded later.
#[derive(Resource)]
pub(crate) struct Survey {
    /// Cells to the nearest cell of sea.
    pub(crate) sea: Raster,
    /// Cells to the nearest cell of lake.
    pub(crate) lake: Raster,
    /// Tiles from the cell's centre to the nearest river's bank, or infinity if none is in sight.
    pub(crate) bank: Raster,
    pub(crate) river: Grid<Cell, bool>,
    /// Whether a great river would run through a town that had its centre here.
    pub(crate) by_great_river: Grid<Cell, bool>,
    /// Whether a river would begin among its streets.
    pub(crate) by_spring: Grid<Cell, bool>,
}

pub(super) fn survey_land(mut commands: Commands, draft: Res<AtlasDraft>) {
    commands.insert_resource(Survey::of(&draft.0, draft.0.cells()));
}

impl Survey {
    /// Sees only the sea and lakes that are inside the area.
    pub(crate) fn of(atlas: &Atlas, area: Area<Cell>) -> Self {
        let mut bank = Grid::filled(area, f32::INFINITY);
        let mut river = Grid::filled(area, false);
        let mut by_great_river = river.clone();
        let mut by_spring = river.clone();
        for stream in atlas.rivers.iter().filter(|stream| may_reach(stream, area)) {
            if atlas.surface[stream.cells[0]] == Surface::Land {
                raster::disc(area, raster::point(stream.cells[0]), SPRING_CLEARANCE)
                    .for_each(|(cell, _)| by_spring[cell] = true);
            }
            stream.cells.iter().filter(|&&cell| area.contains(cell)).for_each(|&cell| river[cell] = true);
            for (&at, width) in stream.course.0.iter().zip(&stream.widths) {
                for cell in Area::around(Cell::containing(at), RIVER_SIGHT).intersection(area).iter() {
                    let distance = cell.centre().distance(at) - width / 2.0;
                    bank[cell] = bank[cell].min(distance);
                    by_great_river[cell] |= distance <= RIVERSIDE && *width >= GREAT_RIVER;
                }
            }
        }
        let distance_to = |surface| raster::distance_to(area, |cell| atlas.surface[cell] == surface);
        let (sea, lake) = rayon::join(|| distance_to(Surface::Sea), || distance_to(Surface::Lake));
        Self { sea, lake, bank, river, by_great_river, by_spring }
    }

    pub(crate) fn area(&self) -> Area<Cell> {
        self.sea.area()
    }

    pub(crate) fn may_hold(&self, river: &River) -> bool {
        may_reach(river, self.area())
    }

    pub(crate) fn by_sea(&self, cell: Cell) -> bool {
        self.sea[cell] <= 2.0
    }

    pub(crate) fn by_lake(&self, cell: Cell) -> bool {
        self.lake[cell] <= 2.0
    }

    pub(crate) fn by_river(&self, cell: Cell) -> bool {
        self.bank[cell] <= RIVERSIDE
    }

    pub(crate) fn has_fresh_water(&self, cell: Cell) -> bool {
        self.by_river(cell) || self.by_lake(cell)
    }
}

fn may_reach(river: &River, area: Area<Cell>) -> bool {
    area.grown(river.cells.len() as i32 + RIVER_SIGHT).contains(river.cells[0])
}
