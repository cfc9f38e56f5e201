//! The kinds of event without their details, for filters, icons and how long each is kept.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Category {
    Founded,
    Rose,
    Fell,
    GoodHarvest,
    BadHarvest,
    Famine,
    Fire,
    Plague,
    MineExhausted,
    Decline,
    Ruin,
    Landmark,
    Walls,
    Road,
    Steward,
    Strike,
    Village,
    LostVillage,
    Ward,
    Invention,
    GreatWork,
    Calling,
    Wonder,
    NewRoute,
    Robbery,
    Gift,
    Patronage,
    Arrest,
    LevyImposed,
    LevyLifted,
    Downfall,
}

impl Category {
    pub fn label(self) -> &'static str {
        match self {
            Self::Founded => "Founding",
            Self::Rose => "Rise in rank",
            Self::Fell => "Fall in rank",
            Self::GoodHarvest => "Good harvest",
            Self::BadHarvest => "Bad harvest",
            Self::Famine => "Famine",
            Self::Fire => "Fire",
            Self::Plague => "Plague",
            Self::Strike => "New seam",
            Self::MineExhausted => "Exhausted mine",
            Self::Decline => "Decline",
            Self::Ruin => "Ruin",
            Self::Landmark => "Landmark",
            Self::Walls => "Walls",
            Self::Road => "Road",
            Self::Steward => "New steward",
            Self::Village => "New village",
            Self::LostVillage => "Lost village",
            Self::Ward => "New ward",
            Self::Invention => "Invention",
            Self::GreatWork => "Great work",
            Self::Calling => "Calling",
            Self::Wonder => "Wonder",
            Self::NewRoute => "New route",
            Self::Robbery => "Robbery",
            Self::Gift => "Gift",
            Self::Patronage => "Patronage",
            Self::Arrest => "Arrest",
            Self::LevyImposed => "Levy",
            Self::LevyLifted => "Levy lifted",
            Self::Downfall => "Downfall",
        }
    }

    /// Whether the chronicle shows it. Townsfolk also talk of those that it does not.
    pub fn is_chronicled(self) -> bool {
        use Category::*;
        !matches!(self, Gift | Patronage | Arrest | LevyImposed | LevyLifted | Downfall)
    }

    /// How many times longer it is kept than a harvest.
    pub(crate) fn retention(self) -> u32 {
        match self {
            Self::GoodHarvest | Self::BadHarvest | Self::Gift | Self::Patronage | Self::Arrest => 1,
            Self::Fire | Self::Steward | Self::Landmark | Self::Robbery | Self::Village => 2,
            Self::LostVillage | Self::Ward | Self::Calling => 8,
            Self::Famine | Self::Plague | Self::Decline | Self::Road | Self::Rose | Self::Fell => 8,
            Self::Strike | Self::MineExhausted | Self::Walls | Self::Wonder | Self::NewRoute => 30,
            Self::Invention | Self::GreatWork => 1000,
            Self::Founded | Self::Ruin | Self::LevyImposed | Self::LevyLifted | Self::Downfall => 1000,
        }
    }
}
