//! Everything that a map is painted from.

use std::sync::Arc;

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct MapSources<'a> {
    pub content: &'a Content,
    pub fields: &'a Fields,
    /// By `CityId`. Sites past its end have no town yet.
    pub towns: &'a [Arc<Town>],
}

impl<'a> MapSources<'a> {
    /// Those that may have a street, a village or a field in an area.
    pub(crate) fn towns_near(&self, area: Area<Tile>) -> impl Iterator<Item = &'a Town> + use<'a> {
        let towns = self.towns;
        let near = self.fields.cities_near(area).filter_map(move |city| towns.get(city.index()));
        near.map(Arc::as_ref).filter(move |town| town.reach().overlaps(area))
    }
}
