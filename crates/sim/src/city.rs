//! A city as an entity, and the index of them all.

mod appeal;
mod bill;
mod census;
mod coffers;
mod estates;
mod fabric;
mod fortune;
mod labour;
mod market;
mod needs;
mod people;
mod production;
mod standing;
mod works;

pub(crate) use appeal::lure;
use bevy_ecs::{prelude::*, query::QueryData};
pub(crate) use bill::Bill;
use burgage_atlas::CityId;
use burgage_content::{
    Content, IdMap,
    schema::{NaturalResource, Rank},
};
use burgage_grid::Seed;
pub(crate) use census::*;
pub use coffers::MAX_TAX;
pub(crate) use coffers::{Coffers, pay_upkeep};
pub(crate) use estates::*;
pub(crate) use fabric::*;
pub(crate) use fortune::*;
pub(crate) use labour::{Pace, hands_by_kind};
pub use market::Stance;
pub(crate) use market::{Market, Stall, set_prices};
pub(crate) use needs::*;
pub(crate) use people::*;
pub(crate) use production::*;
use serde::{Deserialize, Serialize};
pub(crate) use standing::*;
pub use works::WorkId;
pub(crate) use works::{Holdup, Payer, Project, Work, Works, build};

use crate::{annals::Annals, steward::Steward, trade::Dealings};

#[derive(Resource, Debug, Default)]
pub(crate) struct Cities(pub(crate) Vec<Entity>);

impl Cities {
    pub(crate) fn get(&self, city: CityId) -> Option<Entity> {
        self.0.get(city.index()).copied()
    }

    /// Ruins included.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The entity of a city that is known to exist.
    pub(crate) fn of(&self, city: CityId) -> Entity {
        self.0[city.index()]
    }
}

/// What a city is. Its name and place are in the atlas.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct City {
    pub(crate) id: CityId,
    pub(crate) seed: Seed,
    pub(crate) founded: u32,
    pub(crate) parent: Option<CityId>,
    pub(crate) rank: Rank,
    /// From 0 to 100: the site's riches, as seams that were struck or ran out have left them.
    pub(crate) riches: IdMap<NaturalResource, u8>,
    /// How much more fuel and clothing its climate calls for than a mild one.
    pub(crate) chill: f32,
}

/// Marks a city that nobody lives in.
#[derive(Component)]
pub(crate) struct Deserted;

/// Declares a city's lasting components once: as a bundle to store, and as a query to read.
macro_rules! lasting {
    ($($(#[$serde:meta])* $field:ident: $component:ty,)*) => {
        #[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub(crate) struct CityRecord {
            $($(#[$serde])* pub(crate) $field: $component,)*
        }

        #[derive(QueryData)]
        #[query_data(derive(Clone, Copy))]
        pub(crate) struct CityRef {
            $(pub(crate) $field: &'static $component,)*
            pub(crate) census: &'static Census,
        }

        impl CityRefItem<'_, '_> {
            pub(crate) fn view(&self) -> CityView<'_> {
                CityRefItem { $($field: self.$field,)* census: self.census }
            }

            pub(crate) fn record(&self) -> CityRecord {
                CityRecord { $($field: self.$field.clone(),)* }
            }
        }
    };
}

lasting! {
    city: City,
    people: People,
    market: Market,
    coffers: Coffers,
    steward: Steward,
    works: Works,
    fabric: Fabric,
    fortune: Fortune,
    dealings: Dealings,
    annals: Annals,
    estates: Estates,
}

/// Everything about one city, to read.
pub(crate) type CityView<'w> = CityRefItem<'w, 'static>;

impl CityRecord {
    /// Makes it the next city.
    pub(crate) fn spawn(self, world: &mut World, content: &Content) {
        let census = Census::take(&self.city, &self.fabric, content);
        let deserted = self.city.rank == Rank::Ruin;
        let entity = world.spawn((self, census)).id();
        if deserted {
            world.entity_mut(entity).insert(Deserted);
        }
        world.resource_mut::<Cities>().0.push(entity);
    }
}
