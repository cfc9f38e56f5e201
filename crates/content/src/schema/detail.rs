//! The templates that towns, rooms and things are made from.

use serde::Deserialize;

use crate::Entry;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Detail {
    pub id: String,
    /// In lower case, as it stands in a sentence.
    pub name: String,
    pub description: String,
    pub nature: Nature,
    #[serde(default)]
    pub blocks_movement: bool,
    #[serde(default)]
    pub blocks_sight: bool,
    #[serde(default)]
    pub uses: Vec<Purpose>,
    /// In coin.
    #[serde(default)]
    pub worth: u32,
}

impl Detail {
    pub fn serves(&self, purpose: Purpose) -> bool {
        self.uses.contains(&purpose)
    }
}

impl Entry for Detail {
    const TABLE: &'static str = "details";
    const NOUN: &'static str = "detail";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Nature {
    /// A town, district, building, yard or dungeon.
    Place,
    Room,
    Furniture,
    /// Where somebody works, and what they hold there.
    Person,
    /// It can be carried.
    Item,
}

/// What the game can do with a detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Purpose {
    Bed,
    Seat,
    Work,
    Counter,
    Altar,
    /// Things go in it.
    Container,
    /// Things go on it.
    Surface,
    Hiding,
    Light,
    Shrine,
    Vault,
    /// A share of the city's stock of one good.
    Stock,
    /// About its worth in coin, which goes into the purse.
    Coin,
    Key,
    Trap,
    Prowler,
    Window,
    Lockpick,
    Missile,
}
