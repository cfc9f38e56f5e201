//! What a player who rules a town has left to its steward, and the orders that stand.

use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    /// What the steward still sees to.
    pub delegated: Vec<Charge>,
    /// How much is spent on drawing newcomers, up to [`Ruling::WARMEST_WELCOME`].
    pub welcome: u8,
    pub pacts: Vec<Pact>,
    pub undertaking: Option<Undertaking>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Charge {
    Works,
    Tax,
    Speciality,
}

/// An agreement by which a load of one good goes every month, whether or not a merchant would take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pact {
    pub partner: CityId,
    pub good: Id<Good>,
    /// Whether the ruled town is the buyer.
    pub buys: bool,
}

/// A charter that has been taken up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Undertaking {
    /// Its id in the rules.
    pub charter: String,
    pub since: u32,
    pub first_people: u32,
    /// Whether it was won, and its score, once it is over.
    pub outcome: Option<(bool, u32)>,
}

impl Ruling {
    pub const WARMEST_WELCOME: u8 = 3;
    pub const MOST_PACTS: usize = 6;

    /// The coin that the welcome costs in a week.
    pub fn welcome_cost(&self, people: u32, content: &Content) -> u64 {
        (f32::from(self.welcome) * content.economy.ruling.welcome.0.get() * people as f32 / WEEKS_PER_YEAR)
            as u64
    }

    /// The welcome fades as the upkeep, of which it is a part, goes unpaid.
    pub(crate) fn appeal(&self, neglect: f32, content: &Content) -> f32 {
        f32::from(self.welcome) * content.economy.ruling.welcome.1.get() * (1.0 - neglect)
    }
}
