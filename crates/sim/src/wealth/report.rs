//! What the inspector shows of a city's gold.

use bevy_ecs::prelude::*;
use burgage_atlas::CityId;
use burgage_grid::Tile;
use burgage_layout::{BuildingId, DistrictId};

use super::{Dealt, Mark, Regard, fence, marks, regard};
use crate::{Character, names::district_name, town};

/// All but the marks is empty in a game with no character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GoldReport {
    pub marks: Vec<Mark>,
    pub fence: Option<Tile>,
    /// By [`DistrictId`].
    pub districts: Vec<DistrictReport>,
    /// The coin that each household has been left and is saving.
    pub offerings: Vec<(BuildingId, u64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DistrictReport {
    pub name: String,
    pub regard: Regard,
}

pub(crate) fn gold_report(world: &World, city: CityId) -> GoldReport {
    let marks = marks(world, city);
    let Some(town) = town(world, city).filter(|_| world.contains_resource::<Character>()) else {
        return GoldReport { marks, ..GoldReport::default() };
    };
    let districts = (0..=u8::MAX).map(DistrictId).take(town.districts().len()).map(|id| DistrictReport {
        name: district_name(world, city, id).map(|name| name.text).unwrap_or_default(),
        regard: regard(world, city, id),
    });
    let gifts = world.resource::<Dealt>().gifts.iter().filter(|gift| gift.city == city);
    GoldReport {
        marks,
        fence: fence(world, city).map(|(at, _)| at.tile),
        districts: districts.collect(),
        offerings: gifts.map(|gift| (gift.home, gift.coin)).collect(),
    }
}
