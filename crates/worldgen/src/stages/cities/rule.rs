//! The placement rule: where a city may stand, and how much each such cell is favoured.

use burgage_atlas::{LandmassId, TOWN_RADIUS};
use burgage_grid::Tile;
use rayon::prelude::*;

use super::riches;
use crate::{
    prelude::*,
    stages::survey::Survey,
    tools::raster::{self, ramp},
};

/// Each city removes the square of this radius from the candidates.
pub(crate) const SPACING: i32 = 9;
/// The tiles between a centre and a river's bank, which leave room for a market.
const BANK_CLEARANCE: f32 = 14.0;
/// How many cells of a town's area must be on its own landmass.
const LEAST_ROOM: usize = 22;
const STEEPEST_SITE: f32 = 0.07;

pub(crate) struct Rule<'a> {
    atlas: &'a Atlas,
    content: &'a Content,
    survey: &'a Survey,
    near_deposit: Grid<Cell, bool>,
}

impl<'a> Rule<'a> {
    pub(crate) fn new(atlas: &'a Atlas, content: &'a Content, survey: &'a Survey) -> Self {
        let mut near_deposit = Grid::filled(survey.area(), false);
        for deposit in riches::deposits_in(atlas, survey.area()) {
            near_deposit.fill(Area::around(deposit.cell, TOWN_RADIUS), true);
        }
        Self { atlas, content, survey, near_deposit }
    }

    /// The valid cells in a weighted random order.
    ///
    /// Each draws an exponential delay from its weight, so the result does not depend on the order of visiting.
    pub(crate) fn draw_lots(&self, seed: Seed, bias: impl Fn(Cell) -> f32 + Sync) -> Vec<Cell> {
        let waits = raster::compute(self.survey.area(), |cell| {
            let weight = self.weight(cell)? * bias(cell);
            (weight > 0.0).then(|| -libm::logf(1.0 - seed.at(cell).unit()) / weight)
        });
        // Positive floats sort in the same order as their bits.
        let mut lots: Vec<_> =
            waits.iter().filter_map(|(cell, &wait)| Some((wait?.abs().to_bits(), cell))).collect();
        lots.par_sort_unstable();
        lots.into_iter().map(|(_, cell)| cell).collect()
    }

    /// `None` where no city may stand.
    pub(crate) fn weight(&self, cell: Cell) -> Option<f32> {
        let Self { atlas, content, survey, .. } = self;
        let kind = atlas.landmasses[atlas.landmass_at[cell]?.index()].kind;
        let slope = raster::slope(&atlas.elevation, cell);
        let is_valid = kind != LandmassKind::DesertIsland
            && atlas.cells().grown(-TOWN_RADIUS).contains(cell)
            && !survey.river[cell]
            && !survey.by_spring[cell]
            && survey.bank[cell] >= BANK_CLEARANCE
            && slope <= STEEPEST_SITE;
        is_valid.then(|| {
            let favour = &content.world.favour;
            let advantages = [
                (survey.has_fresh_water(cell), favour.fresh_water),
                (survey.by_great_river[cell], favour.great_river),
                (survey.by_sea(cell), favour.coast),
                (kind == LandmassKind::Island, favour.island),
                (self.near_deposit[cell], favour.deposit),
            ];
            let favour: f32 =
                advantages.iter().map(|&(has, times)| if has { times.into() } else { 1.0 }).product();
            let habitability = content.biomes[atlas.biomes[cell]].habitability.get();
            favour * habitability * habitability.sqrt() * (1.0 - 0.6 * ramp(0.01, STEEPEST_SITE, slope))
        })
    }

    /// This test is too slow to run on every cell, so it is run only on chosen ones.
    pub(crate) fn has_room(&self, cell: Cell) -> bool {
        let landmass_at = &self.atlas.landmass_at;
        let grounds = Area::around(cell, TOWN_RADIUS);
        grounds.iter().filter(|&near| landmass_at[near] == landmass_at[cell]).count() >= LEAST_ROOM
    }

    pub(crate) fn landmass(&self, candidate: Cell) -> LandmassId {
        self.atlas.landmass_at[candidate].unwrap_or_default()
    }

    pub(crate) fn site(&self, cell: Cell) -> CitySite {
        CitySite {
            name: Default::default(),
            cell,
            centre: Tile::containing(cell.centre()),
            landmass: self.landmass(cell),
            culture: Default::default(),
            is_port: self.survey.by_sea(cell),
            has_fresh_water: self.survey.has_fresh_water(cell),
            riches: riches::around(self.atlas, self.content, self.survey, cell),
        }
    }
}
