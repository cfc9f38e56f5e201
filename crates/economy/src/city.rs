//! A city as an entity, and the index of them all.

mod achievements;
mod advantages;
mod annals;
mod appeal;
mod bill;
mod buildings;
mod census;
mod coffers;
mod dealings;
mod estates;
mod fortune;
mod gathering;
mod labour;
mod market;
mod needs;
mod people;
mod production;
mod rank;
mod ruling;
mod steward;
mod today;
mod villages;
mod visitors;
mod works;

use bevy_ecs::{component::Mutable, query::QueryData};
use burgage_atlas::CitySite;
use burgage_content::schema::Prerequisites;

use self::annals::Annals;
use crate::prelude::*;

#[cfg(test)]
pub(crate) use self::annals::MOST_SAMPLES;
pub use self::{
    achievements::Achievements,
    annals::Sample,
    bill::Bill,
    buildings::Buildings,
    census::Census,
    coffers::{Coffers, MAX_TAX},
    estates::{Estates, Family, HIGHEST_ALARM, PinnedSeats},
    gathering::Gathering,
    labour::{Pace, hands_by_kind},
    market::{Market, Stall, Stance},
    people::People,
    ruling::{Charge, Pact, Ruling},
    steward::{Nominee, Steward},
    today::Today,
    villages::{Village, Villages},
    works::{Holdup, Payer, Project, Work, WorkId, Works},
};
pub(crate) use self::{
    achievements::Learnt,
    annals::take_samples,
    appeal::{Draw, Factor, lure},
    buildings::{CRUMBLES, decay},
    census::{recount, vital_need_of},
    coffers::{pay_for_groundwork, pay_upkeep, savings_goal},
    dealings::{Dealings, FADING},
    estates::{move_house, prosper},
    fortune::WEATHER_CELLS,
    fortune::{
        Fortune, LEAN, Plague, burn, close_seam, exhaust_seams, kindle_fires, settle_harvests, spread_plague,
        strike_seams,
    },
    labour::willingness,
    market::set_prices,
    needs::{consume, felt},
    people::{live_and_die, resettle},
    production::produce,
    rank::{carry_off_coin, change_ranks, rank_of},
    ruling::Undertaking,
    steward::replace_stewards,
    visitors::{Visitors, welcome_pilgrims},
    works::{Survey, build},
};

#[derive(Resource, Debug, Default)]
pub struct Cities(pub Vec<Entity>);

impl Cities {
    pub fn get(&self, city: CityId) -> Option<Entity> {
        self.0.get(city.index()).copied()
    }

    /// Ruins included.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The entity of a city that is known to exist.
    pub fn of(&self, city: CityId) -> Entity {
        self.0[city.index()]
    }
}

/// A city's identity and land. Its name and place are in the atlas.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct City {
    pub id: CityId,
    pub seed: Seed,
    pub founded: u32,
    pub parent: Option<CityId>,
    pub rank: Rank,
    /// From 0 to 100: the site's riches, as seams that were struck or ran out have left them.
    pub riches: IdMap<NaturalResource, u8>,
    /// How much more fuel and clothing its climate calls for than a mild one.
    pub chill: f32,
}

/// Marks a city that nobody lives in.
#[derive(Component)]
pub struct Deserted;

/// A query that leaves out the ruins.
pub(crate) type LivingCities<'w, 's, D> = Query<'w, 's, D, Without<Deserted>>;

/// Declares a city's lasting components once: as a bundle to store, and as a query to read.
macro_rules! lasting {
    ($($(#[$serde:meta])* $field:ident: $component:ty,)*) => {
        #[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct CityRecord {
            $($(#[$serde])* pub $field: $component,)*
        }

        #[derive(QueryData)]
        #[query_data(derive(Clone, Copy))]
        pub struct CityRef {
            $(pub $field: &'static $component,)*
            pub census: &'static Census,
        }

        impl CityRecord {
            pub fn view<'a>(&'a self, census: &'a Census) -> CityView<'a> {
                CityRefItem { $($field: &self.$field,)* census }
            }
        }

        impl<'w> CityRefItem<'w, '_> {
            pub fn view<'a>(&self) -> CityView<'a> where 'w: 'a {
                CityRefItem { $($field: self.$field,)* census: self.census }
            }

            pub fn record(&self) -> CityRecord {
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
    buildings: Buildings,
    fortune: Fortune,
    dealings: Dealings,
    annals: Annals,
    estates: Estates,
    #[serde(default)]
    achievements: Achievements,
    #[serde(default)]
    villages: Villages,
    #[serde(default)]
    visitors: Visitors,
}

/// Everything about one city, to read.
pub type CityView<'w> = CityRefItem<'w, 'static>;

impl CityView<'_> {
    /// Whether its rank, its knowledge and its calling allow a kind of building. Its land may still not.
    pub fn may_build(&self, kind: &BuildingKind) -> bool {
        kind.rank <= self.city.rank
            && self.census.has(kind.invention)
            && kind.calling.is_none_or(|calling| self.achievements.calling == Some(calling))
    }

    /// How strongly its people feel a need, from 0 to 1.
    pub fn feels(&self, need: &Need) -> f32 {
        felt(need, self.people.prosperity, self.census)
    }

    /// Whether it meets what an invention or a great work asks of a town.
    pub(crate) fn meets(&self, asked: &Prerequisites, site: &CitySite) -> bool {
        self.people.count >= asked.people
            && (site.has_fresh_water || !asked.fresh_water)
            && asked.inventions.iter().all(|&invention| self.census.knows[invention])
            && asked.buildings.iter().all(|&(kind, count)| self.census.counts[kind] >= count.into())
    }
}

impl CityRecord {
    /// Makes it the next city.
    pub fn spawn(mut self, world: &mut World, content: &Content) {
        self.buildings.needs_counting = false;
        let census = Census::take(&self.city, &self.buildings, &self.achievements, &self.villages, content);
        let deserted = self.city.rank == Rank::Ruin;
        let entity = world.spawn((self, census)).id();
        if deserted {
            world.entity_mut(entity).insert(Deserted);
        }
        world.resource_mut::<Cities>().0.push(entity);
    }
}

/// One component of a city that is known to exist. For its buildings, use [`edit_buildings`].
pub fn edit<T: Component<Mutability = Mutable>>(world: &mut World, city: CityId) -> Mut<'_, T> {
    world.get_mut(world.resource::<Cities>().of(city)).expect("a city has all of its components")
}

/// Triggered before any town's plan or buildings change, so that whatever was derived from them is dropped.
#[derive(Event)]
pub struct TownsChanging;

pub fn edit_buildings(world: &mut World, city: CityId) -> Mut<'_, Buildings> {
    world.trigger(TownsChanging);
    edit(world, city)
}
