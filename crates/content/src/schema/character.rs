//! Who the character can be, and what living costs them.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attribute {
    Strength,
    Deftness,
    Quiet,
    Hearing,
    Charm,
}

impl Attribute {
    pub const ALL: [Self; 5] = [Self::Strength, Self::Deftness, Self::Quiet, Self::Hearing, Self::Charm];
}

/// What the character was before the game began. The first is the default.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Background {
    pub id: String,
    pub name: String,
    pub description: String,
    /// Raised by one rank.
    pub talent: Attribute,
    pub purse: u16,
    #[serde(default)]
    pub things: Vec<(Id<Detail>, NonZeroU8)>,
    #[serde(default)]
    pub goods: Vec<(Id<Good>, NonZeroU8)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LifeRules {
    /// How far the character sees, in tiles.
    pub sight: NonZeroU8,
    /// The bulk that each rank of strength carries.
    pub load_per_strength: NonZeroU16,
    /// What a stallholder adds to the price, or takes off it, at the lowest rank of charm.
    pub margin: Share,
    /// The share of its worth that a thing which is not a good fetches.
    pub resale: Share,
    /// The share of a city's stock of a good that each store of it indoors gives up, to an armful at most.
    pub stock_indoors: Share,
    /// The buildings that let beds.
    pub inns: Vec<Id<BuildingKind>>,
    /// The rest are in coin.
    pub bed: u16,
    pub cart_fare_a_day: u16,
    pub ship_fare_a_day: u16,
    /// On top of what the town itself would pay for the day and its materials.
    pub hired_builder_a_day: NonZeroU16,
    /// The tiles of road between one traveller and the next, by day.
    pub traveller_spacing: Within<8, 1000>,
    /// The chance of footpads in each day on the road, and the share of a purse that robbers take.
    pub footpads: Share,
    pub robbers_take: Share,
}
