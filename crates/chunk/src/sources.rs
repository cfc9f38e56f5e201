//! Everything that chunks are made from.

use burgage_layout::{SettlementId, Town};

use crate::{Interiors, MARGIN, prelude::*};

/// No river, road or town affects a tile farther than this from its edge.
pub(crate) const REACH: i32 = 5;

#[derive(Clone, Debug)]
pub struct Sources {
    pub content: Arc<Content>,
    pub fields: Arc<Fields>,
    /// By [`CityId`]. Sites past its end have no town yet.
    pub towns: Vec<Arc<Town>>,
    pub interiors: Interiors,
}

impl Sources {
    /// A world that no character has entered.
    pub fn new(content: Arc<Content>, fields: Arc<Fields>, towns: Vec<Arc<Town>>) -> Self {
        Self { content, fields, towns, interiors: Interiors::default() }
    }

    /// The town or village that a tile belongs to.
    pub fn settlement_at(&self, tile: Tile) -> Option<(CityId, SettlementId)> {
        settlement_among(self.towns_near(Area::around(tile, 0)), tile)
    }

    /// The city whose town or village a tile belongs to.
    pub fn town_at(&self, tile: Tile) -> Option<CityId> {
        self.settlement_at(tile).map(|(city, _)| city)
    }

    /// A number that changes whenever the cell's chunk would.
    pub fn revision(&self, cell: Cell) -> u64 {
        let felt = cell.tiles().grown(MARGIN + REACH);
        let seed = self.fields.atlas().seed;
        let ways = self.fields.ways_in(felt).filter_map(|(stretch, way)| Some((stretch, way.grade()?)));
        let roads = ways.map(|(it, grade)| {
            seed.at(it.bounds().min).with(grade.into()).with(it.widths[0].to_bits().into())
        });
        let sites = self.fields.cities_in(felt).map(|city| seed.with(city.0.into()));
        let towns = self.towns_near(felt).flat_map(|(_, town)| {
            let revisions = felt.cells().iter().map(|near| (near, town.revision(near)));
            revisions
                .filter(|&(_, revision)| revision != 0)
                .map(move |(near, revision)| seed.at(near).with(revision))
        });
        roads
            .chain(sites)
            .chain(towns)
            .fold(self.fields.land_revision(), |sum, part| sum.wrapping_add(part.bits()))
    }

    /// Those that may have a street, a village or a field in an area, in order of id.
    pub fn towns_near(&self, area: Area<Tile>) -> impl Iterator<Item = (CityId, &Town)> {
        let towns =
            self.fields.cities_near(area).filter_map(|city| Some((city, &**self.towns.get(city.index())?)));
        towns.filter(move |(_, town)| town.reach().overlaps(area))
    }
}

/// Whose town or village a tile belongs to. Streets count for more than the open grounds round a neighbour.
pub fn settlement_among<'a>(
    towns: impl Iterator<Item = (CityId, &'a Town)>,
    tile: Tile,
) -> Option<(CityId, SettlementId)> {
    let claims =
        towns.filter_map(|(city, town)| Some((!town.is_built_up(tile), city, town.settlement_at(tile)?)));
    claims.min().map(|(_, city, settlement)| (city, settlement))
}
