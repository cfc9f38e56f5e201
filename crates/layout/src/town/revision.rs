//! A digest of what each cell shows, so that only changed chunks are made again.

use burgage_grid::Cell;

use super::Town;
use crate::prelude::*;

/// How far a change can show: the ground cleared round it, and a chunk's margin beyond that.
const REACH: i32 = 10;

impl Town {
    /// Changes whenever the tiles in or near a cell do. Equal states give equal numbers.
    pub fn revision(&self, cell: Cell) -> u64 {
        self.revisions.0.get_or_init(|| self.digests()).get(cell).copied().unwrap_or(0)
    }

    fn digests(&self) -> Grid<Cell, u64> {
        let mut digests = Grid::filled(self.area().grown(REACH).cells(), Seed::default());
        let mut mark = |area: Area<Tile>, what: u64, state: u64| {
            for cell in area.grown(REACH).cells().intersection(digests.area()).iter() {
                digests[cell] = digests[cell].with(what).with(state);
            }
        };
        for building in self.buildings() {
            let crop = building.crop.map_or(0, |crop| 1 + crop as u64);
            let street = self.works[usize::from(self.plan.lots[building.lot.index()].stretch)];
            let state = u64::from(building.has_strongbox) << 40
                | u64::from(building.wealth) << 32
                | u64::from(street.paved.is_some()) << 24
                | crop << 16
                | u64::from(building.progress) << 8
                | building.condition as u64;
            mark(building.footprint.area(), building.seed.bits(), state);
        }
        for (index, stretch, works) in self.open_stretches() {
            mark(stretch.bounds(), index as u64, works.paved.is_some().into());
        }
        for croft in self.crofts() {
            mark(croft.tiles.area(), self.plan.seed.at(croft.tiles.area().min).bits(), 2);
        }
        let thickets = self.grown_thickets().map(|thicket| &thicket.tiles);
        for tiles in thickets.chain(self.byways.iter().map(|byway| &byway.tiles)) {
            Area::bounding(tiles.iter().copied())
                .into_iter()
                .for_each(|area| mark(area, tiles.len() as u64, 3));
        }
        for (tile, _) in &self.plan.wall[..self.wall_begun()] {
            mark(Area::around(*tile, 0), 0, 4);
        }
        for (tile, _) in &self.plan.wall[self.wall_standing()..self.wall_begun()] {
            mark(Area::around(*tile, 0), 0, 5);
        }
        digests.map(|digest| digest.bits())
    }
}
