//! Everything that chunks are made from.

use burgage_atlas::Way;
use burgage_layout::Town;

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

    pub fn town_at(&self, cell: Cell) -> Option<CityId> {
        self.fields.cities_in(cell.tiles()).next()
    }

    /// A number that changes whenever the cell's chunk would, within one world.
    pub fn revision(&self, cell: Cell) -> u64 {
        let felt = cell.tiles().grown(MARGIN + REACH);
        let seed = self.fields.atlas().seed;
        let roads = self.fields.ways_in(felt).filter_map(|(stretch, way)| match *way {
            Way::Road { grade } => Some(seed.at(stretch.bounds().min).with(grade.into())),
            Way::SeaLane => None,
        });
        let sites = self.fields.cities_in(felt).map(|city| seed.with(city.0.into()));
        let towns = self
            .towns_in(felt)
            .flat_map(|town| felt.cells().iter().map(move |near| seed.at(near).with(town.revision(near))));
        roads.chain(sites).chain(towns).fold(seed.bits(), |sum, part| sum.wrapping_add(part.bits()))
    }

    pub(crate) fn towns_in(&self, area: Area<Tile>) -> impl Iterator<Item = &Town> {
        self.fields.cities_in(area).filter_map(|city| self.towns.get(city.index()).map(Arc::as_ref))
    }
}
