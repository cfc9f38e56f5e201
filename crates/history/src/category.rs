//! The kinds of event without their details, for filters and icons.

use serde::{Deserialize, Serialize};

use crate::{AffairKind, Importance, Power};

macro_rules! categories {
    ($($category:ident $rank:ident $label:literal $icon:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Category {
            $($category,)*
            Affair(AffairKind),
            Portent(Power),
        }

        impl Category {
            fn entry(self) -> (&'static str, &'static str, Importance) {
                match self {
                    $(Self::$category => ($label, $icon, Importance::$rank),)*
                    Self::Affair(kind) => kind.entry(),
                    Self::Portent(power) => ("Portent", power.entry().icon, Importance::Great),
                }
            }
        }
    };
}

categories! {
    Founded Great "Founding" "flag"
    Rose Notable "Rise in rank" "rise"
    Fell Notable "Fall in rank" "fall"
    GoodHarvest Trifling "Good harvest" "wheat"
    BadHarvest Trifling "Bad harvest" "blight"
    Famine Notable "Famine" "famine"
    Fire Trifling "Fire" "fire"
    Plague Minor "Plague" "plague"
    MineExhausted Notable "Exhausted mine" "pick"
    Decline Notable "Decline" "fall"
    Ruin Momentous "Ruin" "ruin"
    Landmark Minor "Landmark" "landmark"
    Walls Notable "Walls" "wall"
    Road Minor "Road" "road"
    Steward Minor "New steward" "seal"
    Strike Notable "New seam" "pick"
    Village Minor "New village" "village"
    LostVillage Minor "Lost village" "village"
    Ward Minor "New ward" "ward"
    Invention Momentous "Invention" "idea"
    GreatWork Great "Great work" "great_work"
    Calling Notable "Calling" "scales"
    Wonder Notable "Wonder" "wonder"
    NewRoute Notable "New route" "road"
    Charter Momentous "Charter" "scroll"
    Robbery Minor "Robbery" "coin"
    Gift Trifling "Gift" "coin"
    Patronage Trifling "Patronage" "coin"
    Arrest Trifling "Arrest" "coin"
    LevyImposed Great "Levy" "coin"
    LevyLifted Great "Levy lifted" "coin"
    Downfall Great "Downfall" "coin"
}

impl Category {
    pub fn label(self) -> &'static str {
        self.entry().0
    }

    /// The name of its picture.
    pub fn icon(self) -> &'static str {
        self.entry().1
    }

    /// That of most events of the kind.
    pub fn importance(self) -> Importance {
        self.entry().2
    }

    /// Whether the chronicle shows it. Townsfolk also talk of those that it does not.
    pub fn is_chronicled(self) -> bool {
        use Category::*;
        !matches!(self, Gift | Patronage | Arrest | LevyImposed | LevyLifted | Downfall)
    }
}
