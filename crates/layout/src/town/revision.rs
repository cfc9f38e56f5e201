//! A digest of what each cell shows, so that only changed chunks are made again.

use burgage_grid::Cell;

use super::Town;
use crate::prelude::*;

/// How far a change can show: the ground cleared round it, and a chunk's margin beyond that.
const REACH: i32 = 10;

impl Town {
    /// Changes whenever the tiles in or near a cell do. Equal states give equal numbers.
    pub fn revision(&self, cell: Cell) -> u64 {
        self.revisions.get(|| self.digests()).get(cell).copied().unwrap_or(0)
    }

    /// Changes as the town's outline and its land do, but not with each building. It serves a map from far away.
    pub fn distant_revision(&self) -> u64 {
        let buildings = (self.buildings.len() + self.derelicts().len()) / 8;
        let walls = self.risings.iter().map(|it| it.turns.len() / 10 + 100 * usize::from(it.razed.is_some()));
        let land = self.tracts().map(|tract| 1 + (usize::from(tract.left.is_some()) << 16)).sum::<usize>();
        walls.chain([buildings, land]).fold(Seed::default(), |seed, part| seed.with(part as u64)).bits()
    }

    fn digests(&self) -> Grid<Cell, u64> {
        let mut digests = Grid::filled(self.reach().grown(REACH).cells(), Seed::default());
        let mut mark = |area: Area<Tile>, what: u64, state: u64| {
            for cell in area.grown(REACH).cells().intersection(digests.area()).iter() {
                digests[cell] = digests[cell].with(what).with(state);
            }
        };
        let standards = 16 * u64::from(self.flies_standards());
        for building in self.buildings.iter() {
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
        for (index, stretch, works) in self.open_stretches_near(self.reach()) {
            mark(stretch.bounds(), index as u64, u64::from(works.paved.is_some()) << 8 | stretch.kind as u64);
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
        for (line, rising) in self.plan.lines.iter().zip(&self.risings) {
            let (standing, begun) = rising.extent(line);
            for (index, (tile, _)) in line.tiles[..begun].iter().enumerate() {
                mark(
                    Area::around(*tile, 0),
                    rising.razed.is_some().into(),
                    if index < standing { 4 + standards } else { 5 },
                );
            }
        }
        for tract in self.tracts() {
            mark(tract.reach(), tract.usage.index() as u64, 6 + u64::from(tract.left.is_some()));
        }
        for ward in &self.plan.wards {
            mark(
                ward.area().intersection(self.area_of(ward.settlement)),
                ward.lots.end.into(),
                8 + self.overgrowth.len() as u64 + standards,
            );
        }
        digests.map(|digest| digest.bits())
    }
}
