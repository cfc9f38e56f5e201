//! The guarded places of the town that the character is in, and whether its guards are roused.

use std::collections::BTreeSet;

use burgage_actors::encloses;
use burgage_atlas::Atlas;
use burgage_content::schema::Precautions;
use burgage_economy::is_on_map;

use super::guard::{Alert, GuardRecord, GuardRefItem, on_duty};
use crate::{character::position, prelude::*};

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Watch {
    pub(super) roster: Option<Roster>,

    /// Counts steps, and may wrap.
    pub(super) tick: u32,

    /// Where something has been taken that no guard has missed yet.
    pub(super) gaps: BTreeSet<Spot>,

    /// Rises in each step that a household sees a trespasser, and falls in each that it does not.
    pub(super) misgivings: u8,
    /// Where each guarded place that has an alarm bell hangs it.
    pub(super) bells: Vec<(PlaceId, Spot)>,
    /// The turn on which somebody last knew the character again.
    pub(super) recognised: Option<u32>,
}

/// Who is paid to keep watch in a town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Roster {
    pub(super) city: CityId,
    /// With the number of guards at each.
    pub(super) posts: Vec<(PlaceId, u8)>,
    pub(super) watchmen: u8,
    /// In the order of the posts.
    #[serde(default)]
    pub(super) precautions: Vec<Precautions>,
    /// Whether the gates are watched, for a thief or in a siege.
    #[serde(default)]
    pub(super) has_sentries: bool,
}

/// A search further off than this, in tiles, is no concern of someone in the street.
const SEARCH_CONCERNS: i32 = 14;

impl Watch {
    pub(crate) fn city(&self) -> Option<CityId> {
        self.roster.as_ref().map(|roster| roster.city)
    }

    pub(crate) fn bell_of(&self, place: PlaceId) -> Option<Spot> {
        self.bells().find(|bell| bell.0 == place).map(|bell| bell.1)
    }

    pub(crate) fn bells(&self) -> impl Iterator<Item = (PlaceId, Spot)> {
        self.bells.iter().copied()
    }

    /// The guarded places, with their buildings.
    pub(crate) fn posts<'a>(
        &'a self,
        economy: &'a dyn ReadEconomy,
    ) -> impl Iterator<Item = (PlaceId, &'a Building)> {
        self.roster.iter().flat_map(move |roster| {
            let town = town(economy, roster.city);
            roster.posts.iter().filter_map(move |&(place, _)| match place {
                PlaceId::Building(_, id) => Some((place, &**town?.building(id)?)),
                PlaceId::Dungeon(_) => None,
            })
        })
    }

    /// The guarded place in which being at a spot is trespass.
    pub(crate) fn post_at(&self, spot: Spot, economy: &dyn ReadEconomy) -> Option<PlaceId> {
        self.posts(economy).find(|(_, building)| encloses(building, spot)).map(|(place, _)| place)
    }

    /// Whether a guard is chasing the character, or searching where it concerns them.
    pub(crate) fn is_alarm(&self, guards: &[GuardRefItem], here: Spot, economy: &dyn ReadEconomy) -> bool {
        guards.iter().any(|guard| match guard.alert() {
            Alert::Searching => {
                guard.position.at.steps_to(here) <= SEARCH_CONCERNS || self.post_at(here, economy).is_some()
            }
            alert => alert == Alert::Chasing,
        })
    }

    /// Whether it and its guards are in range, which those from a save may not be.
    pub(crate) fn is_sound(&self, guards: &[GuardRecord], atlas: &Atlas) -> bool {
        let mut spots = guards
            .iter()
            .flat_map(GuardRecord::spots)
            .chain(self.gaps.iter().copied())
            .chain(self.bells().map(|bell| bell.1));
        self.city().map_or(guards.is_empty(), |city| city.index() < atlas.sites.len())
            && guards.iter().all(|it| it.guard.beat < it.guard.round.len())
            && spots.all(|spot| is_on_map(atlas, spot.tile))
    }
}

/// Whether being there is trespass.
pub(crate) fn is_private(world: &World, spot: Spot) -> bool {
    world.resource::<Watch>().post_at(spot, world).is_some()
}

pub(crate) fn is_alarm(world: &World) -> bool {
    position(world).is_ok_and(|here| world.resource::<Watch>().is_alarm(&on_duty(world), here, world))
}

pub(crate) fn is_chased(world: &World) -> bool {
    on_duty(world).iter().any(|guard| guard.alert() == Alert::Chasing)
}
