//! How a thief grows: skills, a hideout, renown, and what coin can be put into.

use super::*;

/// What a skill, a tool or a hideout does for the character. The amounts of one perk add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Perk {
    /// Work added to each try at a lock.
    Picking,
    /// Steps taken off filling a bag.
    Bagging,
    /// Bulk added to what can be carried.
    Carrying,
    /// Percent taken off each rise of an alarm.
    Calm,
    /// Percent taken off the suspicion that being seen raises.
    Cover,
    /// Tiles taken off the noise of bagging and of a heavy load.
    Muffling,
    /// Percent added to the time that somebody stays knocked out.
    Stun,
    /// Points added to the percent that a fence pays.
    Fencing,
    /// Percent taken off what an arrest costs.
    Leniency,
    /// Tiles added to how far off guards are heard.
    Earshot,
    /// Points taken off each sidekick's cut.
    Loyalty,
    /// Tiles taken off a dog's nose.
    Scent,
    /// Wounds added to what can be borne.
    Hardiness,
    /// An arrest leaves the tools, if this is above 0.
    SpareTools,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub id: String,
    pub name: String,
    pub description: String,
    /// The rank of renown that opens it. Only one skill of a rank can be learnt.
    pub rank: u8,
    pub gives: (Perk, u8),
}

/// Something that is built into a hideout.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Improvement {
    pub id: String,
    pub name: String,
    pub description: String,
    pub price: NonZeroU16,
    pub gives: (Perk, u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Gentle,
    #[default]
    Fair,
    Harsh,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Gentle, Self::Fair, Self::Harsh];
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rigour {
    pub description: String,
    /// In percent of the usual.
    pub suspicion: Within<1, 400>,
    pub alarm: Within<1, 400>,
    /// The percent of the purse that an arrest costs.
    pub forfeit: Within<0, 100>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CareerRules {
    /// What each rank is called, and the renown that it needs. Everybody has the first.
    pub ranks: (String, Vec<(String, u32)>),
    /// The renown for getting away with anything, for a job's prize, and for each aim that is met.
    pub renown: (u8, u8, u8),
    difficulties: (Rigour, Rigour, Rigour),
    /// Its price, and the bulk of goods that it carries.
    pub cart: (NonZeroU16, NonZeroU16),
    /// The least that a house or a workshop is sold for.
    pub least_price: NonZeroU16,
    /// An owner's share of what a workshop makes, and the weeks of that which it is sold for.
    pub workshop: (Share, Within<1, 1000>),
    /// The most that can be staked on one load.
    pub stake: NonZeroU16,
}

impl CareerRules {
    pub fn rigour(&self, difficulty: Difficulty) -> &Rigour {
        [&self.difficulties.0, &self.difficulties.1, &self.difficulties.2][difficulty as usize]
    }
}
