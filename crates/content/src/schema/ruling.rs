//! What a player who rules a town pays for its orders, and the charters that set them aims.

use super::*;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulingRules {
    /// For each tile of a street or a lane.
    pub street_coin: u16,
    pub ward_coin: u32,
    /// For each step of the welcome that newcomers get: the coin that it costs for each head in a year, and its appeal.
    pub welcome: (Amount, Share),
    pub charters: Vec<Charter>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charter {
    pub id: String,
    pub name: String,
    pub brief: String,
    pub town: CharterTown,
    pub aim: CharterAim,
    pub years: NonZeroU16,
}

/// Which town a charter is offered for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CharterTown {
    /// One from the middle of the table, with room to grow.
    Middling,
    /// The same, among the ports.
    Port,
    /// The one that owes most to a seam. The seam runs out as the charter is taken.
    Mining,
    Smallest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CharterAim {
    /// To be among so many largest towns.
    Place(NonZeroU16),
    /// To ship more than any other town.
    GreatestPort,
    /// To have so many percent of its first people when the years are up.
    Keep(NonZeroU16),
    People(NonZeroU32),
    GreatWorks(NonZeroU16),
    /// To have founded so many towns that are still lived in.
    Daughters(NonZeroU16),
}
