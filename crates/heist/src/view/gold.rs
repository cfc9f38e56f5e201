//! What the inspector shows of a city's gold.

use burgage_economy::district_name;
use burgage_layout::DistrictId;

use crate::{
    character::Character,
    marks::{Mark, marks},
    prelude::*,
    regard::{Regard, Reputation},
    spending::{Gifts, fence},
    story::{Levy, levy},
};

/// All but the marks is empty in a game with no character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GoldReport {
    pub marks: Vec<Mark>,
    /// What the villain takes besides the tax.
    pub levy: Levy,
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

pub fn gold_report(world: &World, city: CityId) -> GoldReport {
    let marks = marks(world, city);
    let Some(town) = town(world, city).filter(|_| world.contains_resource::<Character>()) else {
        return GoldReport { marks, ..GoldReport::default() };
    };
    let districts = (0..=u8::MAX).map(DistrictId).take(town.districts().len()).map(|id| DistrictReport {
        name: district_name(world, city, id).map(|name| name.text).unwrap_or_default(),
        regard: world.resource::<Reputation>().regard(city, id, world.content()),
    });
    let gifts = world.resource::<Gifts>().0.iter().filter(|gift| gift.city == city);
    GoldReport {
        marks,
        levy: levy(world, city),
        fence: fence(world, city).map(|(at, _)| at.tile),
        districts: districts.collect(),
        offerings: gifts.map(|gift| (gift.home, gift.coin)).collect(),
    }
}
