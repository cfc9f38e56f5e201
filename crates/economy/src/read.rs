//! Reading the economy, from a whole world or from inside a system.

use bevy_ecs::system::SystemParam;
use burgage_atlas::Headcounts;
use burgage_chunk::settlement_among;
use burgage_history::Wording;

use crate::{
    city::{Buildings, Cities, CityRef, CityView, People, Sample, Villages},
    clock::Clock,
    geography::{Catalog, Geography},
    prelude::*,
    trade::Shipments,
};

/// What any reader of the economy may see. [`World`] and [`Economy`] both give it.
pub trait ReadEconomy {
    fn content(&self) -> &Arc<Content>;
    fn geography(&self) -> &Geography;
    fn clock(&self) -> Clock;
    fn shipments(&self) -> &Shipments;
    fn cast(&self) -> &Cast;
    fn city(&self, city: CityId) -> Option<CityView<'_>>;
    /// By [`CityId`].
    fn towns(&self) -> Vec<Arc<Town>>;

    fn wording(&self) -> Wording<'_> {
        Wording { content: self.content(), atlas: self.atlas(), cast: self.cast() }
    }

    fn atlas(&self) -> &Arc<Atlas> {
        self.geography().atlas()
    }
}

impl ReadEconomy for World {
    fn content(&self) -> &Arc<Content> {
        &self.resource::<Catalog>().0
    }

    fn geography(&self) -> &Geography {
        self.resource()
    }

    fn clock(&self) -> Clock {
        *self.resource()
    }

    fn cast(&self) -> &Cast {
        self.resource()
    }

    fn shipments(&self) -> &Shipments {
        self.resource()
    }

    fn city(&self, city: CityId) -> Option<CityView<'_>> {
        self.entity(self.resource::<Cities>().get(city)?).get_components::<CityRef>().ok()
    }

    fn towns(&self) -> Vec<Arc<Town>> {
        of_every_city::<Buildings>(self).map(|it| it.town.clone()).collect()
    }
}

/// Read access to the whole economy, for a system.
#[derive(SystemParam)]
pub struct Economy<'w, 's> {
    catalog: Res<'w, Catalog>,
    geography: Res<'w, Geography>,
    clock: Res<'w, Clock>,
    shipments: Res<'w, Shipments>,
    cast: Res<'w, Cast>,
    index: Res<'w, Cities>,
    cities: Query<'w, 's, CityRef>,
}

impl ReadEconomy for Economy<'_, '_> {
    fn content(&self) -> &Arc<Content> {
        &self.catalog.0
    }

    fn geography(&self) -> &Geography {
        &self.geography
    }

    fn clock(&self) -> Clock {
        *self.clock
    }

    fn cast(&self) -> &Cast {
        &self.cast
    }

    fn shipments(&self) -> &Shipments {
        &self.shipments
    }

    fn city(&self, city: CityId) -> Option<CityView<'_>> {
        self.cities.get(self.index.get(city)?).ok().map(|city| city.view())
    }

    fn towns(&self) -> Vec<Arc<Town>> {
        self.cities.iter_many(&self.index.0).map(|city| city.buildings.town.clone()).collect()
    }
}

/// One component of every city, in order of id.
pub fn of_every_city<T: Component>(world: &World) -> impl Iterator<Item = &T> {
    world.resource::<Cities>().0.iter().filter_map(|&entity| world.get(entity))
}

/// In order of id.
pub(crate) fn city_views(world: &World) -> impl Iterator<Item = CityView<'_>> {
    (0..).map_while(|id| world.city(CityId(id)))
}

/// By [`CityId`].
pub fn populations(world: &World) -> Vec<u32> {
    of_every_city::<People>(world).map(|people| people.count).collect()
}

pub fn town(economy: &dyn ReadEconomy, city: CityId) -> Option<&Arc<Town>> {
    economy.city(city).map(|view| &view.buildings.town)
}

/// A city's figures from its founding, evenly spaced. The longer its history, the wider the spacing.
pub fn annals(world: &World, city: CityId) -> &[Sample] {
    world.city(city).map_or(&[], |view| &view.annals.samples)
}

/// The people of every city and village.
pub fn headcounts(world: &World) -> Headcounts {
    let mut villages = vec![0; world.atlas().villages.len()];
    for village in of_every_city::<Villages>(world).flat_map(|villages| &villages.list) {
        villages[village.id.index()] = village.people;
    }
    let cities = city_views(world).map(|view| (view.people.count, view.achievements.calling));
    Headcounts { cities: cities.collect(), villages }
}

/// The town or village that a tile belongs to.
pub fn settlement_at(economy: &dyn ReadEconomy, tile: Tile) -> Option<(CityId, SettlementId)> {
    let near = economy.geography().fields().cities_near(Area::around(tile, 0));
    settlement_among(near.filter_map(|city| Some((city, &**town(economy, city)?))), tile)
}
